// All in the header, as the optional libraries cannot call back into baton::app.
#pragma once

#include <baton/core/error.hpp>
#include <baton/core/files.hpp>
#include <baton/kernel/portable.hpp>

#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <memory>

namespace baton::detail {

inline constexpr Index best_gzip_ratio = 1032;

/// A file that may be gzipped.
class Unzipped {
public:
    explicit Unzipped(const Path& path) : path_(path), file_(gzopen(path.c_str(), "rbe"), gzclose) {
        if (!file_) throw Error{Errc::bad_input, "read", path.string(), std::strerror(errno)};
    }

    Index most_bytes() const {
        return file_size(path_) * (gzdirect(file_.get()) ? 1 : best_gzip_ratio);
    }

    /// Fewer if it ends first. Memory is touched only as far as the data goes.
    std::string read(Index offset, Index count) {
        std::string bytes;
        bytes.reserve(count);
        gzseek(file_.get(), z_off_t(offset), SEEK_SET);
        for (int got = 1; got > 0 && bytes.size() < count;) {
            const Index had = bytes.size(), block = std::min<Index>(count - had, 1 << 20);
            bytes.resize(had + block);
            got = gzread(file_.get(), &bytes[had], unsigned(block));
            bytes.resize(had + Index(std::max(got, 0)));
        }
        has_more = gzgetc(file_.get()) >= 0; // At the end, this checks the sum.
        if (int code = 0; gzerror(file_.get(), &code), code == Z_DATA_ERROR)
            throw Error{Errc::bad_input, "read", path_.string(), "its gzip data is damaged"};
        return bytes;
    }

    bool has_more = false; ///< After the last read.

private:
    Path path_;
    std::unique_ptr<gzFile_s, decltype(&gzclose)> file_;
};

} // namespace baton::detail
