// Decides which requests are answered.
#pragma once

#include <baton/app/detail/serve/web_server.hpp>

#include <deque>

namespace baton::detail {

class AccessControl {
public:
    /// Draws a new token.
    AccessControl();

    const std::string& token() const { return token_; }
    /// As `WebHandlers::request`.
    int status_for(const WebRequest& request);

private:
    bool is_own_origin(const WebRequest& request) const;

    std::string token_;
    std::deque<std::string> own_origins_;
};

} // namespace baton::detail
