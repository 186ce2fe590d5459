"""What Chromium 79 or Safari 14 lacks. Each finder gives the offending pieces of a file's text."""

import re

import tree_sitter_javascript
from tree_sitter import Language, Parser

_PARSER = Parser(Language(tree_sitter_javascript.language()))
_FUNCTIONS = {"function_declaration", "function_expression", "arrow_function", "method_definition"}
# All the syntax since ES2019, but for import() and import.meta.
_AFTER_2019 = {
    *("optional_chain", "?.", "??", "??=", "||=", "&&=", "namespace_export", "import_attribute", "using"),
    *("field_definition", "private_property_identifier", "class_static_block", "decorator", "ERROR"),
}
AFTER_ES5 = {"=>", "let", "const", "class", "template_string", "...", "of", "async", "import", "export"}
_NEWER_TOKENS = {"number": r"_|n$", "regex_pattern": r"\(\?<[=!]", "regex_flags": r"[dv]"}

# browser.js supplies these.
SUPPLIED = ("Element.prototype.replaceChildren", "AbortSignal.timeout")
MISSING = (
    *(f"Array.prototype.{name}" for name in ("at", "findLast", "findLastIndex", "toSorted", "toReversed")),
    *("Array.prototype.toSpliced", "Array.prototype.with", "Array.fromAsync", "String.prototype.at"),
    *("String.prototype.replaceAll", "Object.hasOwn", "Object.groupBy", "Map.groupBy", "Promise.any"),
    *("Promise.withResolvers", "Set.prototype.union", "Set.prototype.intersection", "AbortSignal.any"),
    *("AbortSignal.abort", "CanvasRenderingContext2D.prototype.roundRect", "URL.canParse", "URL.parse"),
    *("HTMLFormElement.prototype.requestSubmit", "HTMLDialogElement.prototype.showModal"),
    *("Element.prototype.checkVisibility", "Element.prototype.getAnimations", "Crypto.prototype.randomUUID"),
    *("HTMLElement.prototype.showPopover", "Intl.ListFormat", "Intl.Segmenter", "Intl.DisplayNames"),
    *("window.structuredClone", "window.OffscreenCanvas", "window.BroadcastChannel", "window.WeakRef"),
    *("window.requestIdleCallback", "window.HTMLDialogElement"),
)
_NEWER_CSS = re.compile(
    r":(?:is|where|has)\(|:not\([^()]*[ ,]|@(?:container|layer|scope)|[{;]\s*&|@media[^{]*[<>]"
    r"|(?<![\w(-])(?:inset|aspect-ratio|container(?:-type)?|translate|rotate|scale)\s*:"
    r"|(?:margin|padding|border|inset)-(?:inline|block)\s*:|overflow: clip|subgrid"
    r"|\d(?:[dsl]v[hw]|cq\w+|lh)\b|\b(?:color-mix|oklch|light-dark)\("
)


def newer_syntax(script, also=frozenset()):
    def walk(node, in_function):
        text = node.text.decode()
        token = _NEWER_TOKENS.get(node.type)
        if node.type in _AFTER_2019 | also or (token and re.search(token, text)):
            yield text
        if node.type == "await" and not in_function:
            yield "await outside a function"
        for child in node.children:
            yield from walk(child, in_function or node.type in _FUNCTIONS)

    return list(walk(_PARSER.parse(script.encode()).root_node, False))


def newer_calls(script):
    def pattern(name):
        if ".prototype." in name:
            return rf"\.{name.rpartition('.')[2]}\("
        return rf"\b{re.escape(name.removeprefix('window.'))}\b"

    return re.findall("|".join(map(pattern, MISSING)), script)


def newer_css(text):
    return _NEWER_CSS.findall(text)


def flex_gaps(text):
    """The selectors of the rules that make a flex box with a gap."""
    rules = re.findall(r"([^{}\n]*)\{([^{}]*)\}", text)
    return [
        selector.strip()
        for selector, body in rules
        if re.search(r"display: (inline-)?flex", body) and re.search(r"gap: (?!0;)", body)
    ]
