from tests.cogs.pictures.samples import no_worker  # noqa: F401
