cere_test_program(empty_window empty_window.cpp Qt6::Quick)
add_custom_target(benchmarks DEPENDS empty_window)
