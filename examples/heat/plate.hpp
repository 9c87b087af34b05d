// An ordinary CUDA solver, which knows nothing of Baton: a torch wanders over a cooling plate.
#pragma once

class Plate {
public:
    static constexpr int side = 512;

    /// Throws if there is no GPU.
    Plate();
    Plate(const Plate&) = delete;
    Plate& operator=(const Plate&) = delete;
    ~Plate();

    /// Some steps of the heat equation, in the default stream. It does not wait for them.
    void advance();
    /// In device memory, row by row.
    const float* temperatures() const { return now_; }
    /// The worst difference from the exact solution, as a fraction of the highest temperature.
    double error() const;

private:
    float *now_ = nullptr, *next_ = nullptr;
    int steps_ = 0;
};
