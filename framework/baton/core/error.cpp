#include <baton/core/error.hpp>

#include <fmt/core.h>

namespace baton {
namespace {

constexpr std::string_view message_prefix = "cannot ", before_object = " \"";

std::string format_message(std::string_view action, std::string_view object,
                           std::string_view cause) {
    if (object.empty()) return fmt::format("{}{}: {}", message_prefix, action, cause);
    return fmt::format("{}{}{}{}\": {}", message_prefix, action, before_object, object, cause);
}

} // namespace

Error::Error(Errc code, std::string_view action, std::string_view object, std::string_view cause)
    : std::runtime_error(format_message(action, object, cause)), code_(code),
      action_size_(action.size()), object_size_(object.size()), cause_size_(cause.size()) {}

std::string_view Error::action() const noexcept {
    return {what() + message_prefix.size(), action_size_};
}

std::string_view Error::object() const noexcept {
    return {what() + message_prefix.size() + action_size_ + before_object.size(), object_size_};
}

std::string_view Error::cause() const noexcept {
    const std::string_view all = what();
    return all.substr(all.size() - std::min(all.size(), cause_size_));
}

void detail::check_present(bool present, std::string_view kind) {
    if (!present)
        throw Error{Errc::moved_from, fmt::format("use {}", kind), "", "it was moved or released"};
}

int exit_status(const std::exception& failure) noexcept {
    const auto* error = dynamic_cast<const Error*>(&failure);
    return error && (error->code() == Errc::bad_usage || error->code() == Errc::bad_input) ? 2 : 1;
}

} // namespace baton
