#include <baton/app/detail/serve/messages.hpp>

#include <baton/app/detail/key_names.hpp>
#include <baton/core/text.hpp>

#include <algorithm>
#include <cmath>

namespace baton::detail {
namespace {

using MessageKind = BrowserMessage::Kind;

struct NumberRule {
    double low = 0, high = 0; ///< Both 0 where there is no such number.
    bool whole = true;
};

struct MessageRule {
    std::string_view name;
    MessageKind kind;
    std::array<NumberRule, 3> numbers{};
    Index text_bytes = 0; ///< The most that may follow the numbers.
};

constexpr NumberRule any_id{0, 0xffffffff}, on_or_off{0, 1}, key_id{0, 1023}, modifier_bits{0, 15};
constexpr NumberRule frame_side{1, 8192}, across{-100, 100, false}, travel{-1e5, 1e5, false};
constexpr double max_frame_pixels = 1 << 24;

constexpr auto message_rules = std::to_array<MessageRule>({
    {"size", MessageKind::size, {frame_side, frame_side, {0.5, 8, false}}},
    {"watch", MessageKind::watch, {on_or_off}},
    {"ack", MessageKind::ack, {any_id}},
    {"mark", MessageKind::mark, {any_id}},
    {"steer", MessageKind::steer},
    {"file", MessageKind::file, {NumberRule{0, max_upload_bytes}}, 1024},
    {"move", MessageKind::move, {across, across}},
    {"motion", MessageKind::motion, {travel, travel}},
    {"leave", MessageKind::leave},
    {"button", MessageKind::button, {NumberRule{0, 2}, on_or_off}},
    {"wheel", MessageKind::wheel, {across}},
    {"press", MessageKind::press, {key_id, modifier_bits}, 16},
    {"release", MessageKind::release, {key_id, modifier_bits}, 16},
    {"text", MessageKind::text, {}, 4096},
    {"capture", MessageKind::capture, {on_or_off}},
    {"blur", MessageKind::blur},
});

std::string_view take_word(std::string_view& line) {
    const std::string_view word = line.substr(0, line.find(' '));
    line.remove_prefix(std::min(word.size() + 1, line.size()));
    return word;
}

} // namespace

std::optional<BrowserMessage> parse_browser_message(std::string_view line) {
    const auto* const rule = std::ranges::find(message_rules, take_word(line), &MessageRule::name);
    if (rule == message_rules.end()) return {};

    BrowserMessage message{rule->kind};
    for (Index i = 0; const auto& [low, high, whole] : rule->numbers) {
        if (low == high) break;
        const double number = parse_number<double>(take_word(line)).value_or(NAN);
        if (!(number >= low && number <= high) || (whole && number != std::floor(number)))
            return {};
        message.numbers.at(i++) = number;
    }
    const auto is_control = [](unsigned char byte) { return byte < ' '; };
    if (line.size() > rule->text_bytes || line.empty() != (rule->text_bytes == 0) ||
        std::ranges::any_of(line, is_control))
        return {};
    message.text = line;

    const bool names_key = rule->kind == MessageKind::press || rule->kind == MessageKind::release;
    if (names_key && !is_key_name(line)) return {};
    if (rule->kind == MessageKind::size &&
        message.numbers[0] * message.numbers[1] > max_frame_pixels)
        return {};
    return message;
}

} // namespace baton::detail
