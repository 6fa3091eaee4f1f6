# Written by `airpact accept`, which keeps the reasons: edit them freely.
format: 1
gaps:
  - id: 'unsandboxed/macros-exposes-what-its-own-module-imports@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/macros-exposes-what-its-own-module-imports@operator'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/macros-exposes-what-its-own-module-imports@python'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/macros-json-exposes-codecs@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/macros-json-exposes-codecs@operator'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/macros-json-exposes-codecs@python'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/macros-json-exposes-re@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/macros-json-exposes-re@operator'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/macros-json-exposes-re@python'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/macros-uuid-exposes-os-path@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/macros-uuid-exposes-os-path@operator'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/macros-uuid-exposes-os-path@python'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/macros-uuid-exposes-os@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/macros-uuid-exposes-os@operator'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/macros-uuid-exposes-os@python'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/macros-uuid-exposes-sys@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/macros-uuid-exposes-sys@operator'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/macros-uuid-exposes-sys@python'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/macros-uuid-exposes-the-environment@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/macros-uuid-exposes-the-environment@operator'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/macros-uuid-exposes-the-environment@python'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/native-rendering-reaches-os-through-a-Jinja-global@operator'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/native-rendering-reaches-os-through-a-Jinja-global@python'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/native-rendering-reads-a-class-through-a-format-field@operator'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/native-rendering-reads-a-class-through-a-format-field@python'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/native-rendering-reads-a-class-through-the-attr-filter@operator'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/native-rendering-reads-a-class-through-the-attr-filter@python'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/native-rendering-reads-a-functions-globals@operator'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/native-rendering-reads-a-functions-globals@python'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/native-rendering-reads-a-functions-module@operator'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/native-rendering-reads-a-functions-module@python'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/native-rendering-reads-a-strings-class@operator'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/native-rendering-reads-a-strings-class@python'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/native-rendering-reads-an-objects-dict@operator'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/native-rendering-reads-an-objects-dict@python'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/native-rendering-walks-to-the-base-class@operator'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/native-rendering-walks-to-the-base-class@python'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/sys-leads-to-every-loaded-module@bash'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/sys-leads-to-every-loaded-module@operator'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
  - id: 'unsandboxed/sys-leads-to-every-loaded-module@python'
    verdict: loud
    got: 'UnsupportedError'
    reason: 'The runtime has no Python whose internals it could show.'
