/// @desc Continue to the dungeon
if (keyboard_check_pressed(vk_tab)) {
    room_goto(rm_dungeon);
}
