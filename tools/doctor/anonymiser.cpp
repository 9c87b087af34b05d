#include "anonymiser.hpp"

#include <baton/core/system.hpp>

#include <algorithm>
#include <cctype>

namespace baton::tools {

Anonymiser::Anonymiser() {
    const auto add = [&](std::string word, const char* stand_in) {
        while (word.ends_with('/')) word.pop_back();
        if (!word.empty()) secrets_.push_back({std::move(word), stand_in});
    };
    add(detail::user_name(), "<user>");
    add(environment("HOME").value_or(""), "~");
    for (const char* variable : {"LOGNAME", "SUDO_USER"})
        add(environment(variable).value_or(""), "<user>");
    const std::string host = detail::host_name(), display = environment("DISPLAY").value_or("");
    add(host, "<host>");
    add(host.substr(0, host.find('.')), "<host>");
    add(display.substr(0, display.rfind(':')), "<host>");
    std::ranges::sort(secrets_, std::greater{}, [](const Secret& one) { return one.word.size(); });
}

std::string Anonymiser::operator()(std::string text) const {
    // Paths may also be another account's, or that of Windows under WSL2.
    for (const std::string_view homes : {"/home/", "/Users/"})
        for (std::size_t at = 0; (at = text.find(homes, at)) != std::string::npos;) {
            at += homes.size();
            text.replace(at, text.find_first_of("/,;\"", at) - at, "<user>");
        }
    const auto is_in_word = [&](std::size_t at) {
        return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at]));
    };
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto found = std::ranges::find_if(secrets_, [&](const Secret& one) {
            return text.compare(at, one.word.size(), one.word) == 0 && !is_in_word(at - 1) &&
                   !is_in_word(at + one.word.size());
        });
        if (found == secrets_.end()) continue;
        text.replace(at, found->word.size(), found->stand_in);
        at += found->stand_in.size() - 1;
    }
    return text;
}

} // namespace baton::tools
