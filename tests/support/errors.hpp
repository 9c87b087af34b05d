#pragma once

#include <baton/core/error.hpp>

#include <gtest/gtest.h>

#include <functional>
#include <initializer_list>

namespace baton::test {

/// Whether `action` throws an Error with this code, and a message that holds all of `words`.
testing::AssertionResult fails_with(Errc code, std::initializer_list<std::string_view> words,
                                    const std::function<void()>& action);

/// Whether `text` holds all of `words`.
testing::AssertionResult mentions(std::string_view text,
                                  std::initializer_list<std::string_view> words);

} // namespace baton::test

/// EXPECT_ERROR(statement, bad_input, "line 3", "mass")
#define EXPECT_ERROR(statement, code, ...)                                                         \
    EXPECT_TRUE(::baton::test::fails_with(::baton::Errc::code, {__VA_ARGS__}, [&] { statement; }))
