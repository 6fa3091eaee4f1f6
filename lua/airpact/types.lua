---@meta
-- The shapes of a case, for the Lua language server. Nothing loads this file.

---@class airpact.Token A value made by one of airpact's functions.

---@alias airpact.Value string|number|boolean|airpact.Token|table
---@alias airpact.Map table<string, airpact.Value>|airpact.Token
---@alias airpact.TextMap table<string, string>|airpact.Token
---@alias airpact.Date string|airpact.Token "2026-01-31", "2026-01-31T09:15+01:00" or t.null
---@alias airpact.Path "operator"|"bash"|"python"
---@alias airpact.Placeholder "uuid"|"address"|"clock"|"random"
---@alias airpact.CaseFunction fun(name: string): fun(case: airpact.Case)
---@alias airpact.RunFunction fun(date?: airpact.Date|airpact.Run, more?: airpact.Run): airpact.Run

---@class (exact) airpact.Case
---@field template? airpact.Value The one template field. Give this or `fields`.
---@field fields? airpact.Map Several template fields. Use t.dict to choose their order.
---@field paths? airpact.Path|airpact.Path[] By default, every path that can take the fields.
---@field id? string Replaces the part of the id that is made from the name.
---@field tags? string|string[] For --tag.
---@field placeholders? airpact.Placeholder|airpact.Placeholder[] What may vary in the answer.
---@field execute? boolean Really run the bash command, as you, to check rule 5. Off by default.
---@field refused? boolean No deployment can start this attempt, and the recording says why.
---@field run? airpact.Run
---@field dag? airpact.Dag
---@field task? airpact.Task
---@field variables? airpact.TextMap
---@field connections? airpact.TextMap Each a URI or JSON text.
---@field xcoms? table<string, airpact.Map>|airpact.Token By upstream task id, then by key.
---@field image? { jinja2?: boolean, task_sdk?: boolean }

---@class (exact) airpact.SourceRun
---@field type? "scheduled"|"manual"|"backfill"|"asset_triggered"
---@field logical_date? airpact.Date
---@field data_interval? [string, string]|airpact.Token
---@field run_after? string
---@field conf? airpact.Map
---@field partition_key? string
---@field partition_date? airpact.Date
---@field triggering_user_name? string|airpact.Token

---@class (exact) airpact.Run
---@field type? "scheduled"|"manual"|"backfill"|"asset_triggered"
---@field logical_date? airpact.Date
---@field data_interval? [string, string]|airpact.Token
---@field run_after? string
---@field id? string
---@field conf? airpact.Map
---@field partition_key? string
---@field partition_date? airpact.Date
---@field triggering_user_name? string|airpact.Token
---@field previous_success? airpact.PreviousRun
---@field asset_events? airpact.AssetEvent[]

---@class (exact) airpact.PreviousRun
---@field data_interval_start? airpact.Date
---@field data_interval_end? airpact.Date
---@field start_date? airpact.Date
---@field end_date? airpact.Date

---@class (exact) airpact.Asset
---@field name? string
---@field uri? string
---@field extra? airpact.Map

---@class (exact) airpact.AssetEvent
---@field asset airpact.Asset
---@field extra? airpact.Map
---@field timestamp? string
---@field source_dag_id? string
---@field source_task_id? string
---@field source_run_id? string
---@field source_dag_run? airpact.SourceRun

---@class (exact) airpact.Dag
---@field id? string
---@field params? airpact.Map
---@field native? boolean render_template_as_native_obj
---@field undefined? "strict"|"lenient"
---@field schedule? string|{ seconds: integer }|{ cron_interval: string, timezone?: string }
---@field macros? airpact.Map user_defined_macros
---@field jinja? airpact.Map jinja_environment_kwargs
---@field files? airpact.TextMap Template files, by name.
---@field attributes? airpact.Map

---@class (exact) airpact.Task
---@field id? string
---@field operator? string The class name on the operator path.
---@field params? airpact.Map
---@field template_ext? string[]
---@field retries? integer
---@field try_number? integer
---@field map_index? integer
---@field map_length? integer
---@field inlets? airpact.Asset[]
---@field outlets? airpact.Asset[]
---@field upstream? string[]
---@field attributes? airpact.Map
