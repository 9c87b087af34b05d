#include <baton/app/input.hpp>

#include <baton/app/detail/key_names.hpp>
#include <baton/core/error.hpp>
#include <baton/core/text.hpp>

#include <fmt/core.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <algorithm>
#include <cctype>
#include <climits>

namespace baton {
namespace {

struct NamedKey {
    int code;
    std::string_view name;
};

constexpr auto named_keys = std::to_array<NamedKey>({
    {GLFW_KEY_SPACE, "space"},
    {GLFW_KEY_TAB, "tab"},
    {GLFW_KEY_ENTER, "enter"},
    {GLFW_KEY_KP_ENTER, "enter"},
    {GLFW_KEY_BACKSPACE, "backspace"},
    {GLFW_KEY_DELETE, "delete"},
    {GLFW_KEY_INSERT, "insert"},
    {GLFW_KEY_ESCAPE, "escape"},
    {GLFW_KEY_HOME, "home"},
    {GLFW_KEY_END, "end"},
    {GLFW_KEY_PAGE_UP, "page_up"},
    {GLFW_KEY_PAGE_DOWN, "page_down"},
    {GLFW_KEY_LEFT, "left"},
    {GLFW_KEY_RIGHT, "right"},
    {GLFW_KEY_UP, "up"},
    {GLFW_KEY_DOWN, "down"},
    {GLFW_KEY_LEFT_SHIFT, "shift"},
    {GLFW_KEY_RIGHT_SHIFT, "shift"},
    {GLFW_KEY_LEFT_CONTROL, "ctrl"},
    {GLFW_KEY_RIGHT_CONTROL, "ctrl"},
    {GLFW_KEY_LEFT_ALT, "alt"},
    {GLFW_KEY_RIGHT_ALT, "alt"},
    {GLFW_KEY_LEFT_SUPER, "super"},
    {GLFW_KEY_RIGHT_SUPER, "super"},
    {GLFW_KEY_MENU, "menu"},
    {GLFW_KEY_CAPS_LOCK, "caps_lock"},
    {GLFW_KEY_NUM_LOCK, "num_lock"},
    {GLFW_KEY_SCROLL_LOCK, "scroll_lock"},
    {GLFW_KEY_PRINT_SCREEN, "print_screen"},
    {GLFW_KEY_PAUSE, "pause"},
});

bool has_key(const std::vector<std::string>& keys, std::string_view name) {
    return std::ranges::count(keys, name) > 0;
}

std::string checked_single_key(std::string_view key) {
    std::string name = detail::checked_key(key);
    if (!detail::is_key_name(name))
        throw Error{Errc::bad_argument, "ask about the key", key,
                    "only `pressed` takes a shortcut; ask about each of its keys"};
    return name;
}

} // namespace

bool detail::is_key_name(std::string_view name) {
    const auto is_numbered = [&](std::string_view stem, int least, int most) {
        const int number =
            name.starts_with(stem) ? parse_number<int>(name.substr(stem.size())).value_or(-1) : -1;
        return number >= least && number <= most;
    };
    const auto starts_a_character = [](char byte) { return (byte & 0xc0) != 0x80; };
    return (std::ranges::count_if(name, starts_a_character) == 1 && name != " ") ||
           std::ranges::count(named_keys, name, &NamedKey::name) > 0 || is_numbered("f", 1, 25) ||
           is_numbered("key", 0, INT_MAX);
}

int detail::code_of_key(std::string_view name) {
    if (const auto* named = std::ranges::find(named_keys, name, &NamedKey::name);
        named != named_keys.end())
        return named->code;
    return name.size() == 1 ? std::toupper(static_cast<unsigned char>(name[0])) : 0;
}

std::string detail::name_of_key(int key, int scancode, const char* printed, const char* letter) {
    if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F25) return fmt::format("f{}", key - GLFW_KEY_F1 + 1);
    if (const auto* named = std::ranges::find(named_keys, key, &NamedKey::code);
        named != named_keys.end())
        return std::string{named->name};
    // In UTF-8, the scripts after Latin start with this byte or a greater one.
    constexpr unsigned char greek = 0xcd;
    if (printed && (!letter || static_cast<unsigned char>(*letter) < greek)) return printed;
    // GLFW's codes for the keys that type are the ASCII of the US layout.
    if (key > ' ' && key <= '`') return lower_case(std::string(1, char(key)));
    return printed ? printed : fmt::format("key{}", std::max(scancode, 0));
}

std::string detail::checked_key(std::string_view key) {
    std::string name = lower_case(key), shortcut;
    for (const std::string_view modifier : modifier_names) {
        const std::string prefix = std::string{modifier} + '+';
        if (const Index at = name.find(prefix); at != std::string::npos) {
            name.erase(at, prefix.size());
            shortcut += prefix;
        }
    }
    if (!is_key_name(name))
        throw Error{Errc::bad_argument, "ask about the key", key,
                    "there is none of that name; <baton/app/input.hpp> lists them"};
    return shortcut + name;
}

bool Input::pressed(std::string_view key) const {
    const std::string name = detail::checked_key(key);
    constexpr std::string_view shift = "shift+";
    return has_key(keys, name) ||
           (name.starts_with(shift) && has_key(shifted_keys, name.substr(shift.size())));
}

bool Input::held(std::string_view key) const {
    return has_key(held_keys, checked_single_key(key));
}

bool Input::released(std::string_view key) const {
    return has_key(released_keys, checked_single_key(key));
}

} // namespace baton
