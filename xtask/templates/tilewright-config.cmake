# Defines tilewright::tilewright, the shared library, and tilewright::static.

get_filename_component(_tilewright_root "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

function(_tilewright_import name kind file import_library system_libraries)
  if(TARGET ${name} OR NOT file)
    return()
  endif()
  separate_arguments(system_libraries)
  add_library(${name} ${kind} IMPORTED)
  set_target_properties(${name} PROPERTIES
    IMPORTED_LOCATION "${_tilewright_root}/${file}"
    INTERFACE_INCLUDE_DIRECTORIES "${_tilewright_root}/include"
    INTERFACE_LINK_LIBRARIES "${system_libraries}")
  if(import_library)
    set_target_properties(${name} PROPERTIES IMPORTED_IMPLIB "${_tilewright_root}/${import_library}")
  endif()
endfunction()

_tilewright_import(tilewright::tilewright SHARED "@SHARED@" "@IMPORT@" "")
_tilewright_import(tilewright::static STATIC "@STATIC@" "" "@SYSTEM_LIBRARIES@")

unset(_tilewright_root)
