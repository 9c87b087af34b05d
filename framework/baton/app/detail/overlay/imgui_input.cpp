#include <baton/app/detail/overlay/imgui_input.hpp>

#include <baton/app/detail/key_names.hpp>

#include <imgui.h>

#include <algorithm>
#include <cfloat>

namespace baton::detail {
namespace {

/// Those that ImGui's own widgets use, but for V: pasted text comes as typed text.
constexpr auto editing_keys = std::to_array<std::pair<ImGuiKey, std::string_view>>({
    {ImGuiKey_Tab, "tab"},
    {ImGuiKey_LeftArrow, "left"},
    {ImGuiKey_RightArrow, "right"},
    {ImGuiKey_UpArrow, "up"},
    {ImGuiKey_DownArrow, "down"},
    {ImGuiKey_Home, "home"},
    {ImGuiKey_End, "end"},
    {ImGuiKey_Delete, "delete"},
    {ImGuiKey_Backspace, "backspace"},
    {ImGuiKey_Space, "space"},
    {ImGuiKey_Enter, "enter"},
    {ImGuiKey_Escape, "escape"},
    {ImGuiKey_A, "a"},
    {ImGuiKey_X, "x"},
    {ImGuiKey_Y, "y"},
    {ImGuiKey_Z, "z"},
});

} // namespace

void feed_imgui(const Input& input, float picture_height) {
    ImGuiIO& io = ImGui::GetIO();
    const Mouse& mouse = input.mouse;
    const std::array down{mouse.left, mouse.right, mouse.middle};
    const ImVec2 position = mouse.hovering || mouse.left || mouse.released.left
                                ? ImVec2{mouse.position.x, picture_height - mouse.position.y}
                                : ImVec2{-FLT_MAX, -FLT_MAX};
    // ImGui ignores text while Ctrl is down, as it is for a paste.
    const bool ctrl = (input.held("ctrl") || input.held("super")) && input.text.empty();
    io.AddInputCharactersUTF8(input.text.c_str());
#if IMGUI_VERSION_NUM >= 18900
    io.ConfigInputTrickleEventQueue = false;
    io.AddMousePosEvent(position.x, position.y);
    for (int button = 0; button < 3; ++button)
        io.AddMouseButtonEvent(button, down.at(Index(button)));
    io.AddMouseWheelEvent(0, mouse.wheel);
    io.AddKeyEvent(ImGuiMod_Ctrl, ctrl);
    io.AddKeyEvent(ImGuiMod_Shift, input.held("shift"));
    for (const auto& [key, name] : editing_keys) io.AddKeyEvent(key, input.held(name));
    for (char letter = 'b'; letter < 'x'; ++letter)
        io.AddKeyEvent(ImGuiKey(ImGuiKey_A + letter - 'a'),
                       input.held({&letter, 1}) && !(ctrl && letter == 'v'));
#else
    io.MousePos = position;
    std::ranges::copy(down, io.MouseDown);
    io.MouseWheel = mouse.wheel;
    io.KeyCtrl = ctrl;
    io.KeyShift = input.held("shift");
    // By GLFW's codes, as in a window.
    for (const auto& [key, name] : editing_keys) io.KeyMap[key] = code_of_key(name);
    std::ranges::fill(io.KeysDown, false);
    for (const std::string& name : input.held_keys) io.KeysDown[code_of_key(name)] = true;
#endif
}

} // namespace baton::detail
