"""Downloads, against a small stand-in for the hub on loopback."""

import json

import pytest
from huggingface_hub import constants, hf_hub_download

from bpe import limits
from bpe.pretrained.hub import CATALOGUE, TokenizerUnavailableError, chat_settings, tokenizer_file
from tests.support.hub import TOKENIZER
from tests.support.lab import until
from tests.support.learner import Learner


@pytest.mark.parametrize("name", [*CATALOGUE, "some-one/a.model_2"])
def test_a_file_is_downloaded_once_by_its_models_name(hub, name):
    told = []
    path = tokenizer_file(name, lambda done, total: told.append((done, total)))
    assert path.read_bytes() == TOKENIZER
    assert told[-1] == (len(TOKENIZER), len(TOKENIZER))
    repository = CATALOGUE[name].repository if name in CATALOGUE else name
    assert set(hub.downloads) == {f"/{repository}/resolve/main/tokenizer.json"}
    hub.requests.clear()
    assert tokenizer_file(name) == path
    assert hub.requests == []


@pytest.mark.parametrize(
    ("status", "told"),
    [
        (403, r"refused \(403\), though it is public"),
        (404, "has no tokenizer.json under that name"),
        (429, "too many requests"),
        (503, "answered with error 503"),
    ],
)
def test_a_refusal_is_told_as_what_it_is(hub, status, told):
    hub.status = status
    with pytest.raises(TokenizerUnavailableError, match=told) as refusal:
        tokenizer_file("gpt2")
    assert "network" not in str(refusal.value)


def test_a_file_past_the_limit_is_not_downloaded(hub, monkeypatch):
    monkeypatch.setattr(limits, "TOKENIZER_FILE_BYTES", 1 << 20)
    hub.files["tokenizer.json"] = b" " * (2 << 20)
    with pytest.raises(TokenizerUnavailableError, match=r"has 2 MB\. The limit is 1 MB"):
        tokenizer_file("some/model")
    assert hub.downloads == []


@pytest.fixture
def xet_hub(hub, monkeypatch):
    """The hub with its tokenizer.json in Xet storage, where the real one keeps large files."""
    monkeypatch.delenv("SSL_CERT_DIR")  # Xet's client does not start without certificates.
    hub.xet_status = 200
    return hub


def test_a_file_comes_through_xet_too(xet_hub):
    told = []
    path = tokenizer_file("qwen3", lambda done, total: told.append((done, total)))
    assert path.read_bytes() == TOKENIZER
    assert "/xet/chunks" in xet_hub.requests
    assert xet_hub.downloads == []
    assert told == sorted(told)
    assert told[-1] == (len(TOKENIZER), len(TOKENIZER))


def test_a_page_gets_its_tokenizer_through_xet(xet_hub, make_app):
    learner = Learner(make_app(fetch_by_name=True).test_client())
    page = learner.post("/lab/tokenizers", {"name": "some/xet-model"})
    until(lambda: not learner.visit(page.url).select("[data-waiting]"))
    assert "BPE, 3 tokens" in learner.page.text()
    assert "/xet/chunks" in xet_hub.requests


def test_a_refusal_by_xet_names_the_way_around_it(xet_hub):
    xet_hub.xet_status = 403
    with pytest.raises(TokenizerUnavailableError, match="HF_HUB_DISABLE_XET"):
        tokenizer_file("qwen3", lambda done, total: None)


def test_offline_mode_is_named_and_spares_what_is_here(hub, monkeypatch):
    path = tokenizer_file("gpt2")
    hub.requests.clear()
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert tokenizer_file("gpt2") == path
    with pytest.raises(TokenizerUnavailableError, match="HF_HUB_OFFLINE") as refusal:
        tokenizer_file("bert")
    assert "network" not in str(refusal.value)
    assert hub.requests == []


def test_a_model_without_the_file_says_how_to_get_one_and_is_asked_again(hub):
    hub.files.clear()
    with pytest.raises(TokenizerUnavailableError, match=r"no tokenizer\.json.*save_pretrained"):
        tokenizer_file("some/model")
    hub.files["tokenizer.json"] = TOKENIZER
    assert tokenizer_file("some/model").read_bytes() == TOKENIZER


@pytest.mark.parametrize("config", [{}, {"chat_template": None}, {"chat_template": "inside"}])
def test_a_chat_template_in_its_own_file_comes_first(hub, config):
    hub.files["tokenizer_config.json"] = json.dumps(config).encode()
    hub.files["chat_template.jinja"] = b"apart"
    assert chat_settings("o200k")["chat_template"] == "apart"


def test_a_template_file_that_is_missing_is_asked_for_only_once(hub):
    hub.files["tokenizer_config.json"] = b'{"chat_template": "inside"}'
    assert chat_settings("qwen3")["chat_template"] == "inside"
    hub.requests.clear()
    assert chat_settings("qwen3")["chat_template"] == "inside"
    assert hub.requests == []


def test_offline_the_template_in_the_settings_serves(hub, monkeypatch):
    hub.files["tokenizer_config.json"] = b'{"chat_template": "inside"}'
    hf_hub_download(CATALOGUE["qwen3"].repository, "tokenizer_config.json")
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert chat_settings("qwen3")["chat_template"] == "inside"


def test_a_model_with_no_template_says_so(hub):
    hub.files["tokenizer_config.json"] = b'{"chat_template": null}'
    for _ in range(2):
        with pytest.raises(TokenizerUnavailableError, match=r"has no chat_template\.jinja"):
            chat_settings("qwen3")


def test_without_a_network_the_error_says_so(hub):
    hub.shutdown()
    hub.server_close()
    with pytest.raises(
        TokenizerUnavailableError, match=r"^GPT-2’s tokenizer could not be downloaded\."
    ):
        tokenizer_file("gpt2")


def test_a_cache_that_cannot_be_written_is_not_blamed_on_the_network(hub, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "file" / "hub"))
    with pytest.raises(TokenizerUnavailableError, match=r"could not be saved.*HF_HOME"):
        tokenizer_file("gpt2")


@pytest.mark.parametrize("name", ["llama", "../etc", "a/b/c", "a/b?c", "a/b\n"])
def test_what_is_no_name_is_refused(hub, name):
    with pytest.raises(TokenizerUnavailableError, match="gpt2, bert, t5"):
        tokenizer_file(name)
    assert hub.requests == []


@pytest.mark.parametrize("status", [401, 403])
def test_a_gated_model_says_how_to_bring_a_file_or_a_token(hub, status):
    hub.status = status
    with pytest.raises(TokenizerUnavailableError, match=r"gated.*open that file.*HF_TOKEN"):
        tokenizer_file("some/model")
