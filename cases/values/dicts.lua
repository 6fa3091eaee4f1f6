-- Dicts, their views, and the sets that views give.
local t = require "airpact"

local case = t.with { paths = "operator" }

case "a dict prints in insertion order" { template = "{{ {'b': 1, 'a': [none], 3: 'c'} }}" }
case "a repeated key keeps its first place" { template = "{{ {'a': 1, 'b': 2, 'a': 3} }}" }
case "equal numbers are one key" {
  template = "{{ {1: 'int', 1.0: 'float', true: 'bool'} }} {{ {2**70: 'big'}[2.0**70] }}",
}
case "a tuple and None are keys" {
  template = "{{ {(1, 'a'): 'x', none: 'y'}[(1.0, 'a')] }} {{ {none: 'y'}[none] }}",
}
case "a number key is not its string" {
  template = "{{ {1: 'a'}.get('1') }} {{ {'1': 'a'}.get(1) }}",
}
case "a list is no key" { template = "{{ {[1]: 2} }}" }
case "a tuple that holds a list is no key" { template = "{{ ([],) in {} }}" }
case "a dict cannot be sliced" { template = "{{ {'a': 1}[:1] }}" }
case "a method hides a key after a dot" {
  template = "{{ {'items': 1}['items'] }} {{ {'items': 1}.items() }}",
}
case "get gives its default only when missing" {
  template = "{{ {'a': none}.get('a', 1) }} {{ {}.get('a', 1) }} {{ {}.get('a') }}",
}
case "get takes no keywords" { template = "{{ {}.get('a', default=1) }}" }
case "get refuses an unhashable key" { template = "{{ {}.get([]) }}" }
case "pop removes a key" {
  template = "{% set d = {'a': 1, 'b': 2} %}{{ d.pop('a') }} {{ d.pop('a', 'gone') }} {{ d }}",
}
case "pop fails for a missing key" { template = "{{ {'a': 1}.pop('b') }}" }
case "a key put back goes last" {
  template = "{% set d = {'a': 1, 'b': 2} %}{% do d.update(a=d.pop('a')) %}{{ d }}",
}
case "popitem takes the last" {
  template = "{% set d = {'a': 1, 'b': 2} %}{{ d.popitem() }} {{ d }}",
}
case "popitem on an empty dict fails" { template = "{{ {}.popitem() }}" }
case "a large dict survives removals" {
  template = "{% set d = {}.fromkeys(range(40), 0) %}{% for i in range(0, 24, 2) %}{% do d.pop(i) %}{% do d.popitem() %}{% endfor %}{{ d|list }} {{ 9 in d }} {{ 10 in d }}",
}
case "setdefault keeps what is there" {
  template = "{% set d = {'a': 1} %}{{ d.setdefault('a', 2) }} {{ d.setdefault('b') }} {% do d.setdefault('c', []).append(3) %}{{ d }}",
}
case "update takes a dict, pairs and keywords" {
  template = "{% set d = {'a': 1} %}{% do d.update({'b': 2}, a=0) %}{% do d.update([('c', 3), 'de']) %}{{ d }}",
}
case "update refuses a triple" { template = "{{ {}.update([(1, 2, 3)]) }}" }
case "update refuses None" { template = "{{ {}.update(none) }}" }
case "a dict's copy is shallow" {
  template = "{% set d = {'a': []} %}{% set e = d.copy() %}{% do e.a.append(1) %}{% do e.clear() %}{{ d }} {{ e }}",
}
case "fromkeys drops repeats" {
  template = "{{ {}.fromkeys('abca') }} {{ {'x': 1}.fromkeys([1], 0) }}",
}
case "dict equality ignores order" {
  template = "{{ {'a': 1, 'b': 2} == {'b': 2.0, 'a': 1} }} {{ {'a': 1} != {'a': 2} }}",
}
case "dicts do not order" { template = "{{ {} < {} }}" }
case "dicts cannot be added" { template = "{{ {'a': 1} + {'b': 2} }}" }
case "a dict that holds itself prints dots" {
  template = "{% set d = {} %}{% do d.update(me=d, view=d.values()) %}{{ d }}",
}
case "a dict must not grow during a loop" {
  template = "{% set d = {'a': 1} %}{% for k in d %}{% do d.update(b=2) %}{% endfor %}",
}
case "a dict's values may change during a loop" {
  template = "{% set d = {'a': 1, 'b': 2} %}{% for k, v in d.items() %}{% do d.update(b=9) %}{{ v }}{% endfor %}",
}
case "views print their type" {
  template = "{% set d = {'a': 1} %}{{ d.keys() }} {{ d.values() }} {{ d.items() }}",
}
case "a view follows its dict" {
  template = "{% set d = {} %}{% set keys = d.keys() %}{% do d.update(a=1) %}{{ keys }} {{ keys|length }}",
}
case "a view has no index" { template = "{{ {'a': 1}.keys()[0] }}" }
case "views can be reversed" {
  template = "{{ {'a': 1, 'b': 2}.items()|reverse|list }} {{ {'a': 1, 'b': 2}|last }}",
}
case "in looks at each view's own part" {
  template = "{% set d = {'a': 1} %}{{ 1 in d }} {{ 1 in d.values() }} {{ ('a', 1) in d.items() }} {{ ['a', 1] in d.items() }}",
}
case "keys compare as sets" {
  template = "{{ {'a': 1, 'b': 2}.keys() == {'b': 0, 'a': 0}.keys() }} {{ {'a': 1}.keys() < {'a': 1, 'b': 2}.keys() }} {{ {'a': 1}.keys() == ['a'] }}",
}
case "two views of values are never equal" {
  template = "{% set d = {'a': 1} %}{{ d.values() == d.values() }}",
}
case "subtracting from keys gives a set" {
  template = "{{ {'a': 1, 'b': 2}.keys() - ['a'] }} {{ {'a': 1}.keys() - 'a' }} {{ ['a', 'z'] - {'a': 1}.keys() }}",
}
case "subtracting items finds what changed" {
  template = "{{ {'a': 1, 'b': 2}.items() - {'a': 1, 'b': 3}.items() }}",
}
case "a set of strings can be counted and searched" {
  template = "{% set s = {'a': 1, 'b': 2, 'c': 3}.keys() - ['a'] %}{{ s|length }} {{ 'b' in s }} {{ s.isdisjoint('ax') }}",
}
case "a set of strings can be sorted" {
  template = "{{ ({'c': 1, 'b': 2, 'a': 3}.keys() - ['b'])|sort }}",
}
case "a set of small integers prints in order" {
  template = "{{ {}.fromkeys([5, 0, 3]).keys() - [] }}",
}
case "sets combine" {
  template = "{% set s = {1: 0, 2: 0}.keys() - [] %}{{ s.union([3], [0]) }} {{ s.intersection([2, 3]) }} {{ s.difference([1]) }} {{ s.symmetric_difference([2, 3]) }}",
}
case "sets combine in place" {
  template = "{% set s = {1: 0}.keys() - [] %}{% do s.update([2, 3, 4]) %}{% do s.difference_update([1]) %}{% do s.intersection_update([2, 3]) %}{% do s.symmetric_difference_update([3, 5]) %}{{ s }}",
}
case "sets add and drop members" {
  template = "{% set s = {}.keys() - [] %}{% do s.add(2) %}{% do s.add(1) %}{% do s.discard(7) %}{% do s.remove(2) %}{% set c = s.copy() %}{{ s.pop() }} {{ s }} {{ c }} {{ c.clear() }} {{ c }}",
}
case "sets test inclusion" {
  template = "{% set s = {1: 0, 2: 0}.keys() - [] %}{{ s.issubset(range(3)) }} {{ s.issuperset([1, 3]) }}",
}
case "removing what a set lacks fails" { template = "{{ ({}.keys() - []).remove(1) }}" }
case "a set subtracts only a set" { template = "{{ {1: 0}.keys() - [] - [1] }}" }
