#include <baton/draw/detail/arrays/text_texture.hpp>

#include <baton/core/error.hpp>
#include <baton/core/files.hpp>
#include <baton/core/log.hpp>
#include <baton/draw/internal/font.hpp>

#include <utility>

#if __has_include(<baton_fonts.hpp>)
#include <baton_fonts.hpp>
#define BATON_FONT_FILE fonts::all[0]->text()
#else
#define BATON_FONT_FILE                                                                            \
    {                                                                                              \
    }
#endif

#if __has_include(<stb/stb_truetype.h>)
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_truetype.h>
#endif

namespace baton::detail {
namespace {

struct TextBitmap {
    IVec2 size{};
    std::vector<Uint8> coverage;
};

/// Empty without a font.
TextBitmap rasterise_text([[maybe_unused]] const std::u32string& text, [[maybe_unused]] int height,
                          [[maybe_unused]] int width) {
    TextBitmap bitmap;
#ifdef STB_TRUETYPE_IMPLEMENTATION
    stbtt_fontinfo font{};
    const auto* const file = reinterpret_cast<const Uint8*>(built_in_font().data());
    if (!file || !stbtt_InitFont(&font, file, 0)) return bitmap;
    int top = 0;
    stbtt_GetCodepointBox(&font, 'H', nullptr, nullptr, nullptr, &top);
    const float scale = float(height) / float(top);

    // Place the glyphs, and end with an ellipsis where they do not fit.
    std::vector<std::pair<int, float>> glyphs;
    float pen = 1;
    for (Index i = 0; i < text.size(); ++i) {
        const bool cut = pen + 3 * float(height) > float(width) && i + 1 < text.size();
        const int letter = cut ? U'…' : text[i] < ' ' ? ' ' : int(text[i]);
        glyphs.emplace_back(letter, pen);
        int advance = 0;
        stbtt_GetCodepointHMetrics(&font, letter, &advance, nullptr);
        pen += scale * float(advance);
        if (cut) break;
    }

    bitmap.size = {int(pen) + 2, 2 * height};
    bitmap.coverage.resize(Extent{bitmap.size}.count());
    for (const auto& [letter, x] : glyphs) {
        IVec2 size{}, corner{};
        const std::unique_ptr<Uint8, decltype(&std::free)> glyph{
            stbtt_GetCodepointBitmapSubpixel(&font, scale, scale, fract(x), 0, letter, &size.x,
                                             &size.y, &corner.x, &corner.y),
            std::free};
        corner += IVec2{int(x), 3 * height / 2};
        const IVec2 first = max(corner, IVec2(0)), end = min(corner + size, bitmap.size);
        for (int row = first.y; glyph && row < end.y; ++row)
            for (int column = first.x; column < end.x; ++column) {
                Uint8& pixel = bitmap.coverage[Index(row) * bitmap.size.x + column];
                pixel = max(pixel, glyph.get()[(row - corner.y) * size.x + column - corner.x]);
            }
    }
#endif
    return bitmap;
}

} // namespace

std::string_view built_in_font() {
    return BATON_FONT_FILE;
}

const gl::Texture* TextTextures::get(const gl::Context& context, const std::string& text,
                                     int height, int width) {
    const auto key = std::tuple{text, height, width};
    if (const auto found = cache_.find(key); found != cache_.end()) return &found->second;
    std::u32string letters;
    try {
        letters = Path{text}.u32string();
    } catch (const std::filesystem::filesystem_error&) {
        throw Error{Errc::bad_argument, "draw a legend or caption", "", "its text is not UTF-8"};
    }
    const TextBitmap bitmap = rasterise_text(letters, height, width);
    if (bitmap.coverage.empty()) {
        if (!std::exchange(has_warned_, true))
            print_notice("legends have no titles: build Baton with libstb-dev and fonts-inter");
        return nullptr;
    }
    if (cache_.size() >= 32) cache_.clear(); // A title may change in every frame.
    gl::Texture texture{context, {format_of<Unorm8>, bitmap.size}, "title"};
    texture.upload({}, bitmap.coverage.data());
    return &cache_.emplace(key, std::move(texture)).first->second;
}

} // namespace baton::detail
