"""Imports JAX so that XLA runs on one core, as odsc does. Import this before anything that imports JAX."""

import os

os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
os.environ["XLA_FLAGS"] = "--xla_cpu_multi_thread_eigen=false"
os.environ["JAX_PLATFORMS"] = "cpu"

import jax

jax.config.update("jax_cpu_enable_async_dispatch", False)
