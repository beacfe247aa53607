import pytest

from helpers import load_xy


@pytest.fixture
def load(tmp_path):
    def load(content, *, encoding="utf-8", read_as=None, **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return load_xy(path, encoding=read_as, **options)

    return load
