"""The pages, panel and wording of a sea battle."""
