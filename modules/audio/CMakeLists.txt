pkg_check_modules(SNDFILE REQUIRED IMPORTED_TARGET GLOBAL sndfile)
pkg_check_modules(OPENAL REQUIRED IMPORTED_TARGET GLOBAL openal)

# The tick needs each clip's length, and the speakers its samples.
add_library(diorama_clips STATIC clips.c)
set_target_properties(diorama_clips PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(diorama_clips PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(diorama_clips PUBLIC PkgConfig::SNDFILE m)

target_sources(diorama_modules PRIVATE audio.c one_shots.c)
target_link_libraries(diorama_modules PRIVATE diorama_clips)

add_library(diorama_mixer OBJECT speakers.c hearing.c voice.c)
set_target_properties(diorama_mixer PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(diorama_mixer PUBLIC diorama_clips PkgConfig::OPENAL)
target_compile_definitions(diorama_mixer PRIVATE AL_ALEXT_PROTOTYPES)

# What `diorama run` loads when it has a window; see include/diorama/audio.h.
add_library(diorama_speakers MODULE)
set_target_properties(diorama_speakers PROPERTIES PREFIX "" OUTPUT_NAME diorama-speakers)
target_link_libraries(diorama_speakers PRIVATE diorama_mixer)
