FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /src
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/weathergage uv sync --locked --no-dev --no-editable --compile-bytecode

FROM python:3.13-slim
COPY --from=build /opt/weathergage /opt/weathergage
RUN useradd --uid 10001 weathergage && install -d -o weathergage /data
ENV PATH=/opt/weathergage/bin:$PATH DATABASE_PATH=/data/games.db
USER weathergage
VOLUME /data
WORKDIR /data
# Discord resets a token after 1,000 logins in a day, and Docker restarts faster than that allows.
# So a start within two minutes of the last one waits two minutes first.
ENTRYPOINT ["sh", "-c", "if [ \"$1\" = run ]; then \
if find .started -mmin -2 2>/dev/null | grep -q .; then \
echo 'Started under two minutes ago: waiting two minutes.'; sleep 120; fi; \
touch .started; fi; exec weathergage \"$@\"", "weathergage"]
CMD ["run"]
