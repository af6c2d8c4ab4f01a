#pragma once

#include "broker/memory/search/best.h"

#include <QByteArray>

#include <functional>
#include <span>

namespace cere::memory {

using Vector = std::vector<float>;

/// A vector's direction, in a byte for each dimension.
QByteArray packVector(const Vector& vector);
/// Gives a vector of length 1.
Vector unpackVector(QByteArrayView packed);

/// Passages by meaning. It keeps one bit for each dimension: on which side of the average the passage lies.
class VectorIndex {
public:
    /// `sample` is spread over what will be added. It gives the average, and how near a query comes by
    /// chance.
    explicit VectorIndex(const std::vector<Vector>& sample);

    size_t dimensions() const { return m_centre.size(); }
    size_t count() const { return m_count; }
    void reserve(Slot size);
    /// A vector of another length is ignored.
    void set(Slot slot, const Vector& vector);

    /// Measures how near passages are to one direction.
    class Probe {
    public:
        /// In standard deviations above the sample's average. 0 for a passage with no vector.
        float operator()(Slot slot) const;

    private:
        friend VectorIndex;
        Probe(const VectorIndex& index, const Vector& direction);
        float product(const quint64* signs, float size) const;

        const VectorIndex& m_index;
        std::vector<quint64> m_signs;
        std::vector<float> m_sums; ///< For each byte of signs and each of its values.
        float m_mean = 0;
        float m_deviation = 1;
    };

    Probe probe(const Vector& query) const;
    Probe probeLike(std::span<const Scored> passages) const;
    /// Roughly the nearest `count` that `admits`.
    std::vector<Scored> nearest(const Probe& probe, size_t count,
                                const std::function<bool(Slot)>& admits) const;

private:
    /// Writes the signs of `vector` about the centre, and gives its average distance from that.
    float encode(const Vector& vector, quint64* signs) const;
    bool has(Slot slot) const { return slot < m_sizes.size() && m_sizes[slot] > 0; }
    const quint64* signsOf(Slot slot) const { return &m_signs[slot * m_words]; }

    Vector m_centre;
    size_t m_words = 0;
    size_t m_count = 0;
    std::vector<quint64> m_signs;
    std::vector<float> m_sizes;
    std::vector<quint64> m_sampleSigns;
    std::vector<float> m_sampleSizes;
};

} // namespace cere::memory
