#include <baton/launch/arguments.hpp>

#include <support/errors.hpp>

#include <limits>

namespace baton::test {
namespace {

struct Settings {
    float gain;
    int taps;
};

template <class... T> KernelSignature typed() {
    KernelSignature signature{.name = "mix"};
    (signature.add(sizeof(T), type_name<T>()), ...); // NOLINT(bugprone-sizeof-expression)
    return signature;
}

/// Packs the values, and reads the first back as a T.
template <class T, class... Values> T pack(const KernelSignature& signature, Values... values) {
    detail::KernelArguments arguments{signature, sizeof...(values)};
    (arguments.add(values), ...);
    T first;
    std::memcpy(&first, arguments.addresses({})[0], sizeof first);
    return first;
}

TEST(KernelArguments, NameThePositionOfWhatIsMissingExtraOrWrong) {
    const auto signature = typed<int, float*>();
    float value = 0;
    double wide = 0;
    EXPECT_EQ(pack<int>(signature, 7, &value), 7);
    EXPECT_ERROR(pack<int>(signature, 7), bad_argument, "argument 2 (float*) is missing");
    EXPECT_ERROR(pack<int>(signature, 7, &value, 1), bad_argument, "argument 3 is extra");
    EXPECT_ERROR(pack<int>(signature, 7, &wide), bad_argument, "argument 2 is double*, not float*",
                 "mix(int, float*)");
    EXPECT_ERROR(pack<int>(signature, 7, 8L), bad_argument, "argument 2 is long");
}

TEST(KernelArguments, ConvertNumbersThatFit) {
    EXPECT_EQ(pack<float>(typed<float>(), 2), 2.0f);
    EXPECT_EQ(pack<float>(typed<float>(), 0.5), 0.5f);
    EXPECT_EQ(pack<int>(typed<int>(), Index{9}), 9);
    EXPECT_EQ(pack<Uint64>(typed<Uint64>(), ~Index{0}), ~Uint64{0});
    EXPECT_ERROR(pack<int>(typed<int>(), 1.0f), bad_argument, "argument 1 is float, not int");
    EXPECT_ERROR(pack<int>(typed<int>(), Index{1} << 31), bad_argument, "2147483648", "not fit");
    EXPECT_ERROR(pack<Index>(typed<Index>(), -1), bad_argument, "is -1");
    EXPECT_ERROR(pack<float>(typed<float>(), -1e300), bad_argument, "-1e+300", "not fit float");
    constexpr double endless = std::numeric_limits<double>::infinity();
    EXPECT_EQ(pack<float>(typed<float>(), endless), endless);
}

TEST(KernelArguments, GainConstButNeverLoseIt) {
    float value = 0;
    const float* fixed = &value;
    EXPECT_EQ(pack<const float*>(typed<const float*>(), &value), &value);
    EXPECT_EQ(pack<void*>(typed<void*>(), &value), &value);
    EXPECT_EQ(pack<float*>(typed<float*>(), nullptr), nullptr);
    EXPECT_EQ(pack<Span<const float>>(typed<Span<const float>>(), Span{&value, 1}).size(), 1U);
    EXPECT_ERROR(pack<float*>(typed<float*>(), fixed), bad_argument, "float const*");
    EXPECT_ERROR(pack<void*>(typed<void*>(), fixed), bad_argument, "float const*");
    EXPECT_ERROR(pack<Span<float>>(typed<Span<float>>(), Span{fixed, 1}), bad_argument, "const");
}

TEST(KernelArguments, TellStructsOfOneNameApartBySize) {
    KernelSignature signature{.name = "mix"};
    signature.add(12, "baton::test::Settings");
    EXPECT_ERROR(pack<int>(signature, Settings{}), bad_argument, "of 8 bytes, not 12 bytes");
    EXPECT_EQ(pack<Settings>(typed<Settings>(), Settings{1, 3}).taps, 3);
}

TEST(KernelArguments, GoBySizeWhereTypesAreUnknown) {
    KernelSignature signature{.name = "mix"};
    signature.add(4);
    EXPECT_EQ(pack<float>(signature, 1.5f), 1.5f);
    EXPECT_ERROR(pack<float>(signature, 1.5), bad_argument,
                 "argument 1 is double of 8 bytes, not 4 bytes", "mix(4 bytes)");
}

TEST(TypeNames, SplitAtTheirLastList) {
    const detail::NameList list =
        detail::split_last_list("void f<int>(A<1, 2>, void (*)(int, int), char)", "()");
    EXPECT_EQ(list.head, "void f<int>");
    EXPECT_EQ(list.items, (std::vector<std::string>{"A<1, 2>", "void (*)(int, int)", "char"}));
    EXPECT_TRUE(detail::split_last_list("f()", "()").items.empty());
    EXPECT_EQ(detail::split_last_list("plain", "()").head, "plain");
    EXPECT_EQ(detail::demangle("f"), "f");
}

} // namespace
} // namespace baton::test
