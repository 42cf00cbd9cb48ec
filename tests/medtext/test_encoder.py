import pytest

from medtext.encoder import FILES, REVISION, fetch_encoder
from medtext.errors import CurbsideError


def test_the_pinned_revision_is_fetched_and_passes_its_checksums(toolkit, tmp_path, monkeypatch):
    copies = {source: toolkit.folder / "encoder" / name for name, (source, _) in FILES.items()}
    hub = {(source, REVISION): path for source, path in copies.items()}
    monkeypatch.setattr("huggingface_hub.hf_hub_download", lambda _, source, revision: hub[source, revision])
    fetch_encoder(tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(FILES)


def test_a_download_that_is_not_the_model_is_refused_and_not_kept(tmp_path, monkeypatch):
    (page := tmp_path / "page").write_text("<html>Sign in to the proxy</html>")
    monkeypatch.setattr("huggingface_hub.hf_hub_download", lambda *_, revision: page)
    with pytest.raises(CurbsideError, match="wrong checksum"):
        fetch_encoder(tmp_path / "encoder")
    assert not any((tmp_path / "encoder").iterdir())
