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
ENTRYPOINT ["weathergage"]
CMD ["run"]
