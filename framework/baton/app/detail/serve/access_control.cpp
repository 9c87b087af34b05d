#include <baton/app/detail/serve/access_control.hpp>

#include <baton/core/text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <random>

namespace baton::detail {
namespace {

/// Its time does not depend on where the two differ.
bool equal_in_constant_time(std::string_view given, std::string_view secret) {
    if (given.size() != secret.size()) return false;
    volatile unsigned difference = 0;
    for (Index i = 0; i < secret.size(); ++i) difference = difference | Uint8(given[i] ^ secret[i]);
    return difference == 0;
}

} // namespace

AccessControl::AccessControl() {
    std::random_device entropy{"/dev/urandom"};
    for (int word = 0; word < 4; ++word) token_ += fmt::format("{:08x}", entropy());
}

int AccessControl::status_for(const WebRequest& request) {
    constexpr Index max_origins = 16;
    if (!equal_in_constant_time(request.token, token_)) return 403;
    if (request.opens_socket) return is_own_origin(request) ? 101 : 403;
    // A proxy may leave its prefix on, so the page is at any path that names no file.
    if (request.path.empty() || Path{request.path}.has_extension()) return 404;
    if (request.claimed_origin.empty()) return 200;

    // A proxy can hide the address that the browser used, so the page states it. Browsers let no
    // other site send that header.
    std::erase(own_origins_, request.claimed_origin);
    own_origins_.push_back(request.claimed_origin);
    if (own_origins_.size() > max_origins) own_origins_.pop_front();
    return 204;
}

bool AccessControl::is_own_origin(const WebRequest& request) const {
    if (request.origin.empty()) return true; // A script's; browsers always name one.
    const Index scheme = request.origin.find("://");
    if (scheme == std::string::npos) return false;
    const std::string site = lower_case(request.origin.substr(scheme + 3));
    const std::string first_proxy =
        request.forwarded_host.substr(0, request.forwarded_host.find(','));
    return !site.empty() && (site == lower_case(request.host) || site == lower_case(first_proxy) ||
                             std::ranges::count(own_origins_, request.origin) > 0);
}

} // namespace baton::detail
