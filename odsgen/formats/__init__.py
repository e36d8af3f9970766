"""assemblyFormat: its syntax, what its elements mean, and the checks that refuse a bad one."""
