# A precompiled header is valid only under the flags that made it, so every target of a family
# takes its flags from one interface library.
function(cere_family name header)
    add_library(cere_${name}_flags INTERFACE)
    target_link_libraries(cere_${name}_flags INTERFACE ${ARGN})
    add_library(cere_${name}_pch OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
    target_link_libraries(cere_${name}_pch PRIVATE cere_${name}_flags)
    target_precompile_headers(cere_${name}_pch PRIVATE ${header})
endfunction()

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
cere_family(core ${CMAKE_CURRENT_LIST_DIR}/pch_core.h Qt6::Core Qt6::Network QCoro6::Coro Boost::headers)
target_include_directories(cere_core_flags INTERFACE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(cere_core_flags INTERFACE CERE_VERSION="${PROJECT_VERSION}" QT_NO_CAST_TO_ASCII)
# Programs too, which would otherwise get -fPIE and not match the header.
target_compile_options(cere_core_flags INTERFACE -fPIC)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
    add_library(cere_thread_notes OBJECT ${PROJECT_SOURCE_DIR}/tests/threadsanitizer.cpp)
    target_link_libraries(cere_thread_notes PRIVATE Qt6::Core)
    target_link_libraries(cere_core_flags INTERFACE $<TARGET_OBJECTS:cere_thread_notes>)
endif()
cere_family(quick ${CMAKE_CURRENT_LIST_DIR}/pch_quick.h cere_core_flags Qt6::Quick Qt6::Svg)

# Gives a target its family's flags and header, moc, and one unity file.
function(cere_join target family)
    target_link_libraries(${target} PUBLIC cere_${family}_flags)
    target_precompile_headers(${target} REUSE_FROM cere_${family}_pch)
    set_target_properties(${target} PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF
        UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# Makes a target of the current folder from every C++ file in it.
#   cere_module(NAME [PROGRAM | PLUGIN] [QUICK] [LINKS library...])
function(cere_module target)
    cmake_parse_arguments(arg "PROGRAM;PLUGIN;QUICK" "" "LINKS" ${ARGN})
    file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
    if(arg_PROGRAM)
        add_executable(${target} ${sources})
    elseif(arg_PLUGIN)
        add_library(${target} MODULE ${sources})
        set_target_properties(${target} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
    else()
        add_library(${target} STATIC ${sources})
    endif()
    if(arg_QUICK)
        cere_join(${target} quick)
    else()
        cere_join(${target} core)
    endif()
    target_link_libraries(${target} PUBLIC ${arg_LINKS})
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${CERE_WERROR})
endfunction()

# Makes the current folder a static QML module, with every C++ and QML file in it.
#   cere_qml_module(NAME URI [LINKS library...] [IMPORTS uri...] [RESOURCES file...])
function(cere_qml_module target uri)
    cmake_parse_arguments(arg "" "" "LINKS;IMPORTS;RESOURCES" ${ARGN})
    cere_module(${target} QUICK LINKS ${arg_LINKS})
    file(GLOB qml_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.qml)
    string(REPLACE "." "/" folder ${uri})
    # Bindings here are too small to gain from being compiled to C++, which would triple the build.
    set_target_properties(${target} PROPERTIES QT_QMLCACHEGEN_ARGUMENTS --only-bytecode)
    qt_add_qml_module(${target}
        URI ${uri} VERSION 1.0 RESOURCE_PREFIX /qt/qml
        OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/qml/${folder}
        QML_FILES ${qml_files} RESOURCES ${arg_RESOURCES} DEPENDENCIES QtQuick ${arg_IMPORTS})
    # The generated type registration includes headers by their bare names.
    target_include_directories(${target} PRIVATE .)
    # The compiled QML files make a second unity file, so that editing one rebuilds no C++ of ours.
    get_target_property(own ${target} SOURCES)
    set(compiled_qml ${own})
    list(FILTER own EXCLUDE REGEX "\\.rcc/|\\.qt/|qmltyperegistrations")
    list(FILTER own INCLUDE REGEX "\\.cpp$")
    list(FILTER compiled_qml INCLUDE REGEX "_qml\\.cpp$")
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    set_source_files_properties(${own} PROPERTIES UNITY_GROUP 0)
    set_source_files_properties(${compiled_qml} PROPERTIES UNITY_GROUP qml SKIP_UNITY_BUILD_INCLUSION OFF)
endfunction()

# A small program that a test or a benchmark runs, in build/tests.
function(cere_test_program name source)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE ${ARGN})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endfunction()
