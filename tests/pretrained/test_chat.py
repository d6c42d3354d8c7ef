"""Chat templates. Each text and refusal in the tables is what `transformers` 5.27.1 gives."""

import pytest

import bpe
from bpe.pretrained.chat import ChatTemplate
from bpe.pretrained.hub import chat_settings
from tests.support.real_tokenizers import file_or_skip

CHAT = [{"role": "user", "content": "é <b> & 'x'"}, {"role": "assistant", "content": "Yes"}]
SETTINGS = {
    "bos_token": None,
    "eos_token": {"__type": "AddedToken", "content": "</s>"},
    "pad_token": "",
    "add_bos_token": True,
    "image_token": "<i>",
    "extra_special_tokens": {"boi_token": "<b>"},
}


def rendered(template):
    return ChatTemplate(SETTINGS | {"chat_template": template}).render(CHAT)


@pytest.mark.parametrize(
    ("template", "text"),
    [
        (
            [{"name": "tool_use", "template": "tools"}, {"name": "default", "template": "plain"}],
            "plain",
        ),
        ("[{{ bos_token }}|{{ bos_token is defined }}|{{ eos_token }}]", "[|False|</s>]"),
        ("{{ add_bos_token is defined }} {{ pad_token is defined }}", "False True"),
        ("{{ image_token }} {{ boi_token }}", "<i> <b>"),
        ("{{ tools is none }} {{ documents is none }}", "True True"),
        ("{{ messages[0]|tojson }}", """{"role": "user", "content": "é <b> & 'x'"}"""),
        ("{{ '<' + messages[0].content|tojson }}", "<\"é <b> & 'x'\""),
        (
            "{{ messages[0]|tojson(ensure_ascii=true, sort_keys=true, separators=(',', ':')) }}",
            r"""{"content":"\u00e9 <b> & 'x'","role":"user"}""",
        ),
        ("{{ messages[1]|tojson(indent=1) }}", '{\n "role": "assistant",\n "content": "Yes"\n}'),
        (
            "{% for m in messages %}\n  {% generation %}\n{{ loop.index }}{{ m.role }}\n"
            "  {% endgeneration %}\n{% endfor %}",
            "1user\n2assistant\n",
        ),
        (
            "{% set a = 1 %}{%- generation -%} {% set a = 2 %}{{ a }} {%- endgeneration %}{{ a }}",
            "21",
        ),
    ],
)
def test_a_template_writes_what_it_does_under_transformers(template, text):
    assert rendered(template) == text


@pytest.mark.parametrize(
    ("template", "told"),
    [
        (None, "no chat template"),
        ([{"name": "rag", "template": "rag"}], "no chat template for a plain chat"),
        ("{{ bos_token + 'a' }}", "'bos_token' is undefined"),
        ("{{ 'a' + tools }}", "cannot write this chat"),
    ],
)
def test_what_transformers_refuses_is_refused_with_the_cause(template, told):
    with pytest.raises(bpe.InputError, match=told):
        rendered(template)


def test_a_real_chat_template_is_rendered():
    file_or_skip("smollm2")
    prompt = ChatTemplate(chat_settings("smollm2")).render([{"role": "user", "content": "Hi"}])
    assert prompt.startswith("<|im_start|>system\n")
    assert prompt.endswith("<|im_start|>user\nHi<|im_end|>\n<|im_start|>assistant\n")


def test_a_chat_template_may_use_all_that_qwen3s_and_gpt_osss_do():
    source = """
        {%- set seen = namespace(last=none) %}
        {%- for message in messages[::-1] if message.content is string and not tools %}
            {%- set seen.last = message.content.split("</think>")[-1].lstrip() %}
        {%- endfor %}
        {{- seen.last|tojson }} {{ strftime_now("%%") }} {{ effort is defined }} {{ eos_token }}"""
    template = ChatTemplate({"chat_template": source, "bos_token": None, "eos_token": "<e>"})
    assert template.render([{"role": "user", "content": "a</think> b"}]) == '"b" % False <e>'


@pytest.mark.parametrize(
    "source", ["{{ ''.__class__.__mro__ }}", "{{ raise_exception('No') }}", "{%"]
)
def test_a_chat_template_stays_in_its_sandbox(source):
    with pytest.raises(bpe.InputError, match="cannot write this chat"):
        ChatTemplate({"chat_template": source}).render([])
