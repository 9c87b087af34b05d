// Stands in for web_server.cpp where there is no libwebsockets.
#include <baton/app/detail/serve/web_server.hpp>

#include <baton/core/error.hpp>

namespace baton::detail {

std::unique_ptr<WebServer> make_web_server(const ServeOptions& /*options*/,
                                           std::string_view /*page*/) {
    throw Error{Errc::unavailable, "serve", "",
                "this program was built without libwebsockets; install libwebsockets-dev, and "
                "build it again"};
}

} // namespace baton::detail
