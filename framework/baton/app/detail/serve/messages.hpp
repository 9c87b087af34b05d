// What the page and the program say to each other. docs/reference/serve-protocol.md describes it.
#pragma once

#include <baton/kernel/portable.hpp>

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace baton::detail {

inline constexpr Index max_upload_bytes = Index{256} << 20;

struct BrowserMessage {
    enum class Kind {
        size,
        watch,
        ack,
        mark,
        steer,
        file,
        // The rest are input.
        move,
        motion,
        leave,
        button,
        wheel,
        press,
        release,
        text,
        capture,
        blur,
    };

    Kind kind;
    std::array<double, 3> numbers{};
    std::string text{};

    /// Whether it counts only from the browser that steers.
    bool is_input() const { return kind >= Kind::move; }
};

/// Empty unless it is a known message, with every part in its range.
std::optional<BrowserMessage> parse_browser_message(std::string_view line);

/// The start of each binary message to the page. An image file follows it.
struct PictureHeader {
    enum class Kind : Uint32 { jpeg, strip, screenshot, probe };

    Uint32 id = 0;
    Kind kind;
    Uint32 width = 0, height = 0; ///< Of the whole frame, whatever the image's own size.
    Uint32 top = 0;               ///< A strip's first row.
    Uint32 mark = 0;              ///< The browser's last mark before this frame began, or 0.
    Uint32 frame = 0;             ///< The program's count of frames.
};

} // namespace baton::detail
