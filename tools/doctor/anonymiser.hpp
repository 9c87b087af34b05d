#pragma once

#include <string>
#include <vector>

namespace baton::tools {

/// Takes this user's name and home folder, and this host's name, out of a text.
class Anonymiser {
public:
    Anonymiser();
    std::string operator()(std::string text) const;

private:
    struct Secret {
        std::string word, stand_in;
    };
    std::vector<Secret> secrets_; // Longest first, as one may hold another.
};

} // namespace baton::tools
