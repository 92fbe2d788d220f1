use super::*;

fn html(description: &str, dialect: Dialect) -> String {
    describe(description, dialect, Markup::Html, &|target| (target == "#known").then(|| "known.html".into()))
}

#[test]
fn what_only_looks_like_markup_keeps_every_character() {
    let texts = [
        "Use '*' for all verbs, and '*' for all groups.",
        "spec.containers[*].image and spec.initContainers[*].image",
        "*.example.com or *.example.*",
        "vault/*/drafts/* or */* or **/*.go",
        "width*height*depth",
        r"^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$",
        r"HKEY\\SYSTEM\Tcp and ^\[\d+\]$",
        "__init__, __VERSION__ or object.__namespace__",
        "<title> then <label>, in /<b>/<name>.csv",
        "<placeholder>",
        "a<b && c>d",
        ">= 5 replicas",
        "[default]: none",
        "<script>alert(1)</script>",
    ];
    for dialect in [Dialect::Markdown, Dialect::GoComment] {
        for text in texts {
            assert_eq!(unescape(&html(text, dialect)), format!("<p>{text}</p>"), "{dialect:?}");
        }
    }
}

#[test]
fn real_markup_is_rendered() {
    const RUN: &str = "<p><a href=\"https://example.com/run\">Run</a></p>";
    let cases = [
        ("**Note:** *very* `a<b`", "<p><strong>Note:</strong> <em>very</em> <code>a&lt;b</code></p>"),
        (
            "See https://example.com/a_b#c.",
            "<p>See <a href=\"https://example.com/a_b#c\">https://example.com/a_b#c</a>.</p>",
        ),
        ("[here](#known), [not](#other)", "<p><a href=\"known.html\">here</a>, <span title=\"#other\">not</span></p>"),
        (
            "__Note:__ *Optional.* a&nbsp;**b**",
            "<p><strong>Note:</strong> <em>Optional.</em> a\u{a0}<strong>b</strong></p>",
        ),
        (r"snake\_case", "<p>snake_case</p>"),
        ("<b onclick=\"x()\">bold</b> <name>", "<p><b>bold</b> &lt;name&gt;</p>"),
        ("<a href=\"javascript:x()\">a</a>", "<p><a>a</a></p>"),
        ("[a](javascript:x())", "<p>[a](javascript:x())</p>"),
        ("![](https://example.com/c.png)", "<p><a href=\"https://example.com/c.png\">image</a></p>"),
        (
            "![a [b](/c) ![d](/e)](https://example.com/c.png)!",
            "<p><a href=\"https://example.com/c.png\">a b d</a>!</p>",
        ),
        ("[![Run](https://example.com/b.svg)](https://example.com/run)", RUN),
        ("[<img src=\"https://example.com/b.svg\" alt=\"Run\">](https://example.com/run)", RUN),
        ("<a href=\"https://example.com/run\">![Run](https://example.com/b.svg)</a>", RUN),
        ("![chart](https://example.com/c.png)", "<p><a href=\"https://example.com/c.png\">chart</a></p>"),
        (
            "a <img src=\"https://example.com/c.png\" alt=\"chart\" onerror=\"x()\">",
            "<p>a <a href=\"https://example.com/c.png\">chart</a></p>",
        ),
    ];
    for (text, expected) in cases {
        assert_eq!(html(text, Dialect::Markdown), expected);
    }
}

#[test]
fn code_glued_to_its_fences_is_kept() {
    let expected =
        "<pre tabindex=\"0\"><code>&lt;size&gt; ::= &lt;n&gt;\n\n&lt;n&gt; ::= 0 | 1</code></pre>\n<p>After.</p>";
    assert_eq!(html("``` <size> ::= <n>\n\n<n> ::= 0 | 1 ```\n\nAfter.", Dialect::GoComment), expected);
}

#[test]
fn implementers_notes_are_folded_away() {
    let cases = [
        ("The port.\nTODO: rename\nOptional.\n+optional", "The port.\nOptional.\n", "TODO: rename\n+optional"),
        ("The type. --- Many are alike.", "The type. ", "Many are alike."),
        ("Mode rw-rw---- or\n+1 more", "Mode rw-rw---- or\n+1 more", ""),
        ("```\na: 1\n---\nb: 2\n```", "```\na: 1\n---\nb: 2\n```", ""),
    ];
    for (text, prose, folded) in cases {
        assert_eq!(notes::split(text, Dialect::GoComment), (prose.into(), folded.into()));
    }
}

#[test]
fn markdown_output_holds_no_template_syntax_and_no_html() {
    let written = |text| describe(text, Dialect::Markdown, Markup::Markdown(Flavor::Hugo), &|_| None);
    assert_eq!(written("{{< x >}} {% y %} a|b <c>"), r"&#123;\{&lt; x >\}\} &#123;% y %\} a&#124;b &lt;c>");
    assert_eq!(written("`{{< x >}}`"), "`{{</* x */>}}`");
    assert_eq!(written("<ul><li>one <b>two</b></li></ul>"), "-   one **two**");
}

#[test]
fn a_summary_is_one_plain_sentence() {
    assert_eq!(
        first_sentence("Runs `x`, e.g. [the job](https://a.b/c)\nonce. Then stops."),
        "Runs x, e.g. the job once."
    );
}

#[test]
fn authors_code_gets_the_classes_of_generated_code() {
    assert_eq!(
        highlight("a: 1 # b", "yaml"),
        r#"<span class="k">a</span>: <span class="n">1</span> <span class="c"># b</span>"#
    );
    assert_eq!(highlight("{\"a\": \"b\"}", "json"), r#"{<span class="k">"a"</span>: <span class="s">"b"</span>}"#);
}

#[test]
fn a_line_is_highlighted_by_where_it_stands_however_often_it_has_been_seen() {
    let html = highlight("1\n\"\"\"\n1\n\"\"\"\n1\n1\n", "python");
    assert_eq!(html.matches(r#"<span class="n">1</span>"#).count(), 3, "{html}");
}
