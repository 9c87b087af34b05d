// Scan, sort, compaction and reduction of whole arrays, on either back end.
//
// Each class holds the scratch memory for up to `capacity` elements. So a call never allocates or
// waits, and can be part of a `Replay` or a graph; and an object serves one queue at a time.
#pragma once

#include <baton/algorithms/totals.hpp>
#include <baton/compute/buffer.hpp>

namespace baton {

/// A buffer or mapping of T; or a `Span<T>` of device memory, such as the start of a buffer.
template <class T> using Elements = detail::ViewArgument<Span<T>>;

namespace detail {

enum class ArrayJob { scan, sort, select, reduce, sort64 };

class ArrayAlgorithm {
public:
    Index capacity() const { return capacity_; }
    /// The size of its scratch memory on the device.
    Index bytes() const { return scratch_.size(); }
    /// Lets a `Replay` take it as an argument.
    Linear<const Uint8> lend() const { return scratch_.lend(); }

protected:
    ArrayAlgorithm(const Device& device, ArrayJob job, Index capacity);

    /// The scratch memory. Throws if the queue is on another device, or `count` is over capacity.
    Span<Uint8> scratch_for(const Queue& queue, Index count);

private:
    Index capacity_;
    Buffer<Uint8> scratch_;
};

} // namespace detail

class Scan : public detail::ArrayAlgorithm {
public:
    Scan(const Device& device, Index capacity)
        : ArrayAlgorithm(device, detail::ArrayJob::scan, capacity) {}

    /// `to[i]` becomes the sum of all before `from[i]`, wrapping at 2^32. They may be one buffer.
    void operator()(Queue& queue, Elements<const Uint32> from, Elements<Uint32> to);
};

class Sort : public detail::ArrayAlgorithm {
public:
    Sort(const Device& device, Index capacity)
        : ArrayAlgorithm(device, detail::ArrayJob::sort, capacity) {}

    /// Puts the keys in rising order of their lowest `bits` bits, and each value beside its key.
    /// Equal keys keep their order. `sort_key` makes keys from floats.
    void operator()(Queue& queue, Elements<Uint32> keys, Elements<Uint32> values, int bits = 32);
};

/// A `Sort` for keys of 64 bits, such as those of spatial_keys.hpp.
class Sort64 : public detail::ArrayAlgorithm {
public:
    Sort64(const Device& device, Index capacity)
        : ArrayAlgorithm(device, detail::ArrayJob::sort64, capacity) {}

    void operator()(Queue& queue, Elements<Uint64> keys, Elements<Uint32> values, int bits = 64);
};

class Compaction : public detail::ArrayAlgorithm {
public:
    Compaction(const Device& device, Index capacity)
        : ArrayAlgorithm(device, detail::ArrayJob::select, capacity) {}

    /// Lists each i whose `keep[i]` is not 0 at the start of `kept`, in order, and puts how many
    /// there are in `count[0]`.
    void indices(Queue& queue, Elements<const Uint8> keep, Elements<Uint32> kept,
                 Elements<Uint32> count);

    /// The same with the elements of `from` themselves, which go to the start of another buffer.
    template <class From, class To>
    void operator()(Queue& queue, const From& from, Elements<const Uint8> keep, To&& to,
                    Elements<Uint32> count) {
        using T = std::remove_cvref_t<decltype(*from.data())>;
        static_assert(alignof(T) % word_bytes == 0, "elements are moved as 32-bit words");
        copy_kept(queue, as_words<const Uint32>(Elements<const T>{from}), keep,
                  as_words<Uint32>(Elements<T>{to}), count, sizeof(T) / word_bytes);
    }

private:
    static constexpr Index word_bytes = sizeof(Uint32);

    template <class Word, class T> static Elements<Word> as_words(const Elements<T>& all) {
        Elements<Word> words{Span<Word>{reinterpret_cast<Word*>(all.value.data()),
                                        all.value.size() * (sizeof(T) / word_bytes)}};
        words.device = all.device;
        words.label = all.label;
        return words;
    }
    void copy_kept(Queue& queue, Elements<const Uint32> from, Elements<const Uint8> keep,
                   Elements<Uint32> to, Elements<Uint32> count, Index words_each);
};

class Reduction : public detail::ArrayAlgorithm {
public:
    Reduction(const Device& device, Index capacity)
        : ArrayAlgorithm(device, detail::ArrayJob::reduce, capacity) {}

    /// Puts the sum, the least and the greatest in `result[0]`.
    void operator()(Queue& queue, Elements<const float> values, Elements<Totals> result);
    void operator()(Queue& queue, Elements<const double> values, Elements<Totals> result);
    void operator()(Queue& queue, Elements<const Uint32> values, Elements<Totals> result);

private:
    template <class T>
    void reduce(Queue& queue, const Elements<const T>& values, const Elements<Totals>& result);
};

} // namespace baton
