#include "sources.hpp"

#include <baton/core/error.hpp>
#include <baton/core/text.hpp>

#include <algorithm>
#include <set>
#include <sstream>
#include <vector>

namespace baton::tools {
namespace {

constexpr Index max_watched_files = 64;

/// What <baton/kernel/glsl.hpp> declares.
constexpr std::string_view glsl_functions[]{
    "acos",    "acosh",      "asin", "asinh",       "atan",        "atanh",   "clamp", "cosh",
    "degrees", "distance",   "exp2", "faceforward", "inversesqrt", "log",     "log2",  "max",
    "min",     "mod",        "pow",  "radians",     "reflect",     "refract", "round", "sign",
    "sinh",    "smoothstep", "step", "tan",         "tanh",        "trunc"};

/// The names in its `#include "name"` lines.
std::vector<std::string> quoted_includes(const std::string& text) {
    std::vector<std::string> names;
    std::istringstream lines{text};
    for (std::string line; std::getline(lines, line);) {
        std::string_view rest = trim(line);
        const auto skip = [&](std::string_view word) {
            if (!rest.starts_with(word)) return false;
            rest = trim(rest.substr(word.size()));
            return true;
        };
        if (skip("#") && skip("include") && skip("\""))
            names.emplace_back(rest.substr(0, rest.find('"')));
    }
    return names;
}

bool is_word_character(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) || letter == '_';
}

/// The length of the comment, literal, word or single character that `text` starts with.
Index token_length(std::string_view text) {
    const auto up_to = [&](Index end) { return std::min(end, text.size()); };
    if (text.starts_with("//")) return up_to(text.find('\n'));
    if (text.starts_with("/*")) return up_to(up_to(text.find("*/", 2)) + 2);
    Index end = 1;
    if (text[0] == '"' || text[0] == '\'') {
        while (end < text.size() && text[end] != text[0] && text[end] != '\n')
            end += text[end] == '\\' ? 2 : 1;
        return up_to(end + 1);
    }
    if (!is_word_character(text[0])) return 1;
    const bool is_number = std::isdigit(static_cast<unsigned char>(text[0])); // As in 1'000.
    while (end < text.size() && (is_word_character(text[end]) || (is_number && text[end] == '\'')))
        ++end;
    return end;
}

/// The text's tokens, without comments, literals or any directive but `#define`. Of line ends, it
/// keeps those that end a macro.
std::vector<std::string_view> tokens_of(std::string_view text) {
    std::vector<std::string_view> tokens;
    bool in_macro = false;
    while (!text.empty()) {
        if (text[0] == '#' && !in_macro && !trim(text.substr(1)).starts_with("define")) {
            text.remove_prefix(std::min(text.find('\n'), text.size()));
            continue;
        }
        const std::string_view token = text.substr(0, token_length(text));
        text.remove_prefix(token.size());
        const bool ends_macro = in_macro && token == "\n" && tokens.back() != "\\";
        in_macro = token == "#" || (in_macro && !ends_macro);
        if (ends_macro || is_word_character(token[0]) ||
            (token.size() == 1 && !trim(token).empty()))
            tokens.push_back(token);
    }
    return tokens;
}

/// How the sources use their names, as far as tokens can tell.
struct NameUses {
    explicit NameUses(const PlaySources& sources) {
        for (const auto& [path, text] : sources)
            if (text) scan(tokens_of(*text));
    }

    std::set<std::string_view> called;
    std::set<std::string_view> global;    ///< Declared outside any function, class or parentheses.
    std::set<std::string_view> constants; ///< Macros, and floating-point variables anywhere.

private:
    void scan(const std::vector<std::string_view>& tokens) {
        int depth = 0; // A namespace's braces do not count.
        bool opens_namespace = false, in_macro = false;
        for (Index i = 0; i < tokens.size(); ++i) {
            const auto before = [&](Index steps) { return i >= steps ? tokens[i - steps] : ";"; };
            const std::string_view token = tokens[i], last = before(1);
            // A macro's body declares nothing, and any name in it may come to be called.
            in_macro = token != "\n" && (in_macro || before(2) == "define");
            if (in_macro) {
                called.insert(token);
                continue;
            }
            if (token == "(" || (token == "{" && !opens_namespace)) ++depth;
            if (token == ")" || token == "}") depth = std::max(depth - 1, 0);
            if (token == "namespace" || token == "extern") opens_namespace = true;
            if (token == "{" || token == ";" || token == "(") opens_namespace = false;

            if (token == "(") called.insert(last);
            if (last == "define" || last == "float" || last == "double" || last == "auto")
                constants.insert(token);
            const bool follows_type = (is_word_character(last[0]) && last != "return") ||
                                      last == ">" || last == "&" || last == ",";
            const bool is_slider_or_kernel = last == "(" && before(2).starts_with("BATON_");
            if ((depth == 0 && follows_type) || is_slider_or_kernel) global.insert(token);
        }
    }
};

} // namespace

std::string read_play_file(const Path& file) {
    if (std::error_code unknown; is_other(file, unknown))
        throw Error{Errc::bad_input, "watch", file.native(), "it is not a plain file"};
    return read_file(file, max_play_bytes);
}

PlaySources read_play_sources(const Path& file) {
    PlaySources sources;
    std::vector<Path> waiting{file};
    while (!waiting.empty() && sources.size() < max_watched_files) {
        const Path path = waiting.back();
        waiting.pop_back();
        if (sources.contains(path)) continue;
        try {
            sources[path] = read_play_file(path);
            for (const std::string& name : quoted_includes(*sources[path]))
                waiting.push_back((path.parent_path() / name).lexically_normal());
        } catch (const Error&) {
            sources[path] = std::nullopt; // The build will say why, if it matters.
        }
    }
    return sources;
}

std::string glsl_declarations(const PlaySources& sources) {
    const NameUses uses{sources};
    std::string names;
    for (const std::string_view name : glsl_functions)
        if (uses.called.contains(name) && !uses.global.contains(name))
            names.append("using baton::glsl::").append(name).append(";\n");
    if (names.empty()) return {};
    return "#include <baton/kernel/glsl.hpp>\nnamespace baton_supplied {\n" + names +
           "}\nusing namespace baton_supplied;\n";
}

std::string math_undefs(const PlaySources& sources) {
    const NameUses uses{sources};
    std::string code;
    for (const std::string_view name : uses.constants)
        if (name.starts_with("M_") || name == "INFINITY" || name == "NAN")
            code.append("#undef ").append(name).append("\n");
    return code;
}

} // namespace baton::tools
