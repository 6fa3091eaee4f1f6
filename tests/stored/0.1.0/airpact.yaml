targets:
  # The lenient profile without its deviations, so that it has gaps to pin.
  shop:
    command: [airpact-task, serve, --profile, lenient]
    deviations: [shell-quoting]
    families: [shop]
    paths: [operator, bash, python]
    known: known-gaps.yaml
    timeout: 30
    start_timeout: 30
    env: {SHOP_REGION: eu}
    pass_env: [SHOP_TOKEN]
cases: [cases]
lint:
  names: [company]
