"""A runtime that follows the Dexaflow agent's contract, as a target.

The adapter's own process plays the agent, and never imports the runtime. `image`, `absence`,
`forkserver` and the `probe` modules run in the runtime's processes. docs/attaching.md has the rest.
"""
