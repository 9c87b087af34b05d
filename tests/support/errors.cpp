#include "errors.hpp"

namespace baton::test {

testing::AssertionResult mentions(std::string_view text,
                                  std::initializer_list<std::string_view> words) {
    for (const std::string_view word : words)
        if (text.find(word) == std::string_view::npos)
            return testing::AssertionFailure() << "no \"" << word << "\" in: " << text;
    return testing::AssertionSuccess() << text;
}

testing::AssertionResult fails_with(Errc code, std::initializer_list<std::string_view> words,
                                    const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        if (error.code() == code) return mentions(error.what(), words);
        return testing::AssertionFailure() << "another kind of error: " << error.what();
    }
    return testing::AssertionFailure() << "nothing was thrown";
}

} // namespace baton::test
