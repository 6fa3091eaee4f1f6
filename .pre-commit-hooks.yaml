- id: airpact-lint
  name: airpact lint
  description: Find mistakes in Airflow templates. Needs airpact on PATH.
  entry: airpact lint
  language: system
  # A change to a shared module or a template file bears on other files, so the whole folder is read.
  args: [dags]
  pass_filenames: false
  files: \.(py|sql|sh|bash|hql|json|ya?ml|html|j2|jinja)$
