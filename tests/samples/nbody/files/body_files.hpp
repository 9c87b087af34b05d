// What the tests of snapshots and of units share.
#pragma once

#include <nbody/files/files.hpp>
#include <nbody/files/source.hpp>

#include <support/errors.hpp>
#include <support/files.hpp>

#include <gmock/gmock.h>

namespace nbody {

class BodyFiles : public testing::Test {
protected:
    Bodies read(const baton::Path& path, bool has_g = false) {
        notices.clear();
        return read_bodies(path, {.notify = record(), .has_g = has_g});
    }

    baton::Path write(std::string_view name, const Bodies& bodies) {
        notices.clear();
        write_bodies(scratch / name, bodies, 0, record());
        return scratch / name;
    }

    /// Whether exactly one notice holds all of `words`.
    testing::AssertionResult said_once(std::initializer_list<std::string_view> words) const {
        const auto count = std::ranges::count_if(notices, [&](const std::string& notice) {
            return bool{baton::test::mentions(notice, words)};
        });
        return testing::AssertionResult{count == 1} << testing::PrintToString(notices);
    }

    static std::vector<Quantities> numbers_of(const Bodies& bodies) {
        std::vector<Quantities> numbers(bodies.all.size());
        std::ranges::transform(bodies.all, numbers.begin(), quantities_of);
        return numbers;
    }

    baton::test::Scratch scratch;
    std::vector<std::string> notices;

private:
    baton::Notify record() {
        return [this](std::string_view notice) { notices.emplace_back(notice); };
    }
};

} // namespace nbody
