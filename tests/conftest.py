from hypothesis import HealthCheck, settings

# Seeded, and with no deadline: the first example of a kernel test pays for compiling.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
