cere_test_program(empty_window empty_window.cpp Qt6::Quick)
add_library(loop_probe MODULE loop_probe.cpp)
target_link_libraries(loop_probe PRIVATE Qt6::Core)
cere_test_program(markdown_baseline markdown_baseline.cpp Qt6::Quick)
add_custom_target(benchmarks DEPENDS markdown_baseline empty_window click_target loop_probe)

# The interface without the rest of the cast, as the baseline for their cost.
get_target_property(ui_libraries cere-ui LINK_LIBRARIES)
list(REMOVE_ITEM ui_libraries cere_cast)
cere_test_program(cere_ui_solo $<TARGET_OBJECTS:cere-ui> ${ui_libraries})
set_target_properties(cere_ui_solo PROPERTIES LINKER_LANGUAGE CXX)
add_dependencies(cere_ui_solo cere-ui)
add_dependencies(benchmarks cere_ui_solo)

cere_test_program(painted_pet painted_pet.cpp cere_ui_companion)
add_dependencies(benchmarks painted_pet)
