"""Finds where the values stand in a rendered command, during the one real render.

Jinja compiles a template to a generator of pieces. Here the author's own text is yielded as a
subclass of str, and every other piece is a value. Whatever collects pieces into a string (a macro,
or a set, call or filter block) drops that class, so its output counts as one value. The values
themselves are never touched.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator
from jinja2.nativetypes import NativeCodeGenerator, NativeEnvironment, native_concat
from markupsafe import Markup

Span = tuple[int, int]


class _Authored(str):
    """A template's own text, apart from the values at these UTF-8 spans."""

    _spans: tuple[Span, ...] = ()


class _AuthoredMarkup(_Authored, Markup):
    """The same under autoescape."""

    def __repr__(self) -> str:
        return repr(Markup(self))


def _size(text: str) -> int:
    return len(text.encode(errors="surrogatepass"))


def _join(pieces: Iterable[object], escaped: bool = False) -> _Authored:
    texts: list[str] = []
    spans: list[Span] = []
    offset = 0
    for piece in pieces:
        texts.append(str(piece))
        size = _size(texts[-1])
        inner = piece._spans if isinstance(piece, _Authored) else ((0, size),)
        spans += [(offset + start, offset + end) for start, end in inner]
        offset += size
    joined = (_AuthoredMarkup if escaped else _Authored)("".join(texts))
    joined._spans = tuple(spans)
    return joined


def _collect_natively(pieces: Iterable[object]) -> object:
    # A lone piece is handed back as it is, and would still pass for the author's text.
    collected = native_concat(pieces)
    return str(collected) if isinstance(collected, _Authored) else collected


class Marker:
    """Collects the pieces of each render. Compiled templates call it as `environment.marker`."""

    authored = _Authored
    join = staticmethod(_join)

    def __init__(self) -> None:
        self._renders: list[list[object]] = []

    def watch(self, root: Callable[..., Iterator[object]]) -> Callable[..., Iterator[object]]:
        def watched(*args: object) -> Iterator[object]:
            pieces = []
            for piece in root(*args):
                pieces.append(piece)
                yield piece
            self._renders.append(pieces)

        return watched

    def spans(self, command: str) -> list[Span]:
        if not self._renders:
            return []
        # The outermost template ends last, but Airflow may go on to render a map_index_template.
        renders = [_join(pieces) for pieces in reversed(self._renders)]
        rendered = next((render for render in renders if render == command), renders[0])
        if rendered._spans and rendered != command:  # native rendering read it as a literal
            return [(0, _size(command))]
        return list(rendered._spans)


class _MarkingGenerator(CodeGenerator):
    """Compiles a template so that its own text can be told from its values."""

    def visit_Template(self, node: Any, frame: Any = None) -> None:
        super().visit_Template(node, frame)
        self.writeline("root = environment.marker.watch(root)")

    def visit_Output(self, node: Any, frame: Any) -> None:
        # One at a time, or Jinja would merge constant values with the text around them.
        for child in node.nodes:
            super().visit_Output(nodes.Output([child], lineno=child.lineno), frame)

    def _output_child_to_const(self, node: Any, frame: Any, finalize: Any) -> Any:
        if isinstance(node, nodes.TemplateData):
            raise nodes.Impossible
        return super()._output_child_to_const(node, frame, finalize)

    def _output_child_pre(self, node: Any, frame: Any, finalize: Any) -> None:
        if isinstance(node, nodes.TemplateData):
            self.write("environment.marker.authored(")
        else:
            super()._output_child_pre(node, frame, finalize)

    def _output_child_post(self, node: Any, frame: Any, finalize: Any) -> None:
        if isinstance(node, nodes.TemplateData):
            self.write(")")
        else:
            super()._output_child_post(node, frame, finalize)

    def return_buffer_contents(self, frame: Any, force_unescaped: bool = False) -> None:
        # Only a recursive loop leaves force_unescaped off. It collects its pieces as a macro does,
        # but its outermost level is still the author's text.
        if force_unescaped or isinstance(self, NativeCodeGenerator):
            super().return_buffer_contents(frame, force_unescaped)
        else:
            setting = frame.eval_ctx
            escaped = "context.eval_ctx.autoescape" if setting.volatile else setting.autoescape
            self.writeline(f"return environment.marker.join({frame.buffer}, {escaped})")


class _MarkingNativeGenerator(_MarkingGenerator, NativeCodeGenerator):
    pass


@contextmanager
def marking() -> Iterator[Marker]:
    """Watches every template that is compiled and rendered inside the block."""
    marker = Marker()
    with (
        patch.object(Environment, "marker", marker, create=True),
        patch.object(Environment, "code_generator_class", _MarkingGenerator),
        patch.object(NativeEnvironment, "code_generator_class", _MarkingNativeGenerator),
        patch.object(NativeEnvironment, "concat", staticmethod(_collect_natively)),
    ):
        yield marker
