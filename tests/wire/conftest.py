from tests.databases import address, postgres  # noqa: F401
