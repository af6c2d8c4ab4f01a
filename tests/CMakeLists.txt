find_package(Qt6 REQUIRED COMPONENTS Test QuickTest)

# Qt Test's compile definitions would not match the precompiled header's, so only its library is taken.
add_library(cere_qt_test INTERFACE)
target_link_libraries(cere_qt_test INTERFACE $<LINK_ONLY:Qt6::Test>)
target_include_directories(cere_qt_test SYSTEM INTERFACE $<TARGET_PROPERTY:Qt6::Test,INTERFACE_INCLUDE_DIRECTORIES>)

add_custom_target(unit_tests)

function(cere_test name source family)
    add_executable(${name} ${source})
    cere_join(${name} ${family})
    target_link_libraries(${name} PRIVATE cere_qt_test ${ARGN})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests UNITY_BUILD OFF)
    add_dependencies(unit_tests ${name})
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=offscreen;QT_QUICK_BACKEND=software")
endfunction()

cere_test(plumbing_test unit/plumbing_test.cpp core cere_protocol cere_http cere_sql)
cere_test(providers_test unit/providers_test.cpp core cere_agents cere_models)
cere_test(telemetry_test unit/telemetry_test.cpp core cere_telemetry)
cere_test(replies_test unit/replies_test.cpp core cere_keys cere_models)
cere_test(viewlogic_test unit/viewlogic_test.cpp quick cere_ui_chat)
cere_test(motion_test unit/motion_test.cpp quick cere_ui_companion)
cere_test(components_test qml/components_test.cpp quick cere_qml cere_ui_workspace $<LINK_ONLY:Qt6::QuickTest>)
target_include_directories(components_test SYSTEM PRIVATE $<TARGET_PROPERTY:Qt6::QuickTest,INTERFACE_INCLUDE_DIRECTORIES>)
set_tests_properties(components_test PROPERTIES WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/qml)

add_custom_target(wayland_tools)
find_package(LayerShellQt 6 QUIET)
if(LayerShellQt_FOUND)
    pkg_check_modules(WaylandClient REQUIRED IMPORTED_TARGET wayland-client)
    cere_test_program(virtual_pointer wayland/virtual_pointer.cpp PkgConfig::WaylandClient)
    add_dependencies(wayland_tools virtual_pointer click_target)
endif()

cere_test_program(click_target desktop/click_target.cpp Qt6::Gui)
add_dependencies(unit_tests click_target)
