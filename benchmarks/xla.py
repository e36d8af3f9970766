"""Imports JAX so that XLA runs on one core, as odsc does."""

import os

import jax

__all__ = ["jax"]

# XLA reads these when it first runs.
os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
os.environ["XLA_FLAGS"] = "--xla_cpu_multi_thread_eigen=false"
jax.config.update("jax_platforms", "cpu")
jax.config.update("jax_cpu_enable_async_dispatch", False)
jax.config.update("jax_enable_compilation_cache", False)  # a first call must compile, with odsc too
