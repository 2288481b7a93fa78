cmake_minimum_required(VERSION 3.16)
project(game CXX)

find_package(tilewright 0.1 REQUIRED)
set_source_files_properties(game.c PROPERTIES LANGUAGE CXX)

add_executable(game game.c)
target_link_libraries(game PRIVATE tilewright::tilewright)

add_executable(static_game game.c)
target_link_libraries(static_game PRIVATE tilewright::static)
