#!/bin/sh
lend "{{ ti.xcom_pull('scripted') }}"
