#include "broker/memory/search/vectorindex.h"

#include <array>
#include <bit>
#include <cmath>
#include <numeric>

namespace cere::memory {
namespace {

/// A query is not quite like a passage, so less than the whole average is taken from it.
constexpr float queryCentring = 0.7F;

#ifdef __x86_64__
[[gnu::target("popcnt")]] // Qt 6 is not built for processors without it.
#endif
void offerByAgreement(std::span<const quint64> all, std::span<const quint64> wanted, Best& best,
                      const std::function<bool(Slot)>& admits) {
    Slot slot = 0;
    for (size_t start = 0; start < all.size(); start += wanted.size(), ++slot) {
        int differences = 0;
        for (size_t word = 0; word < wanted.size(); word += 2) {
            differences += __builtin_popcountll(all[start + word] ^ wanted[word]) +
                           __builtin_popcountll(all[start + word + 1] ^ wanted[word + 1]);
        }
        if (const auto score = static_cast<float>(-differences); best.wants(score) && admits(slot))
            best.offer({.score = score, .slot = slot});
    }
}

} // namespace

QByteArray packVector(const Vector& vector) {
    float largest = std::numeric_limits<float>::min();
    for (const float value : vector)
        largest = std::max(largest, std::abs(value));
    QByteArray packed{std::ssize(vector), Qt::Uninitialized};
    std::ranges::transform(vector, packed.begin(), [&](float value) {
        return static_cast<char>(std::lround(value / largest * 127));
    });
    return packed;
}

Vector unpackVector(QByteArrayView packed) {
    const std::span values{reinterpret_cast<const qint8*>(packed.data()), static_cast<size_t>(packed.size())};
    const int squares = std::inner_product(values.begin(), values.end(), values.begin(), 0);
    const float scale = 1 / std::sqrt(static_cast<float>(std::max(squares, 1)));
    Vector vector(values.size());
    std::ranges::transform(values, vector.begin(),
                           [&](qint8 value) { return static_cast<float>(value) * scale; });
    return vector;
}

VectorIndex::VectorIndex(const std::vector<Vector>& sample)
    : m_centre(sample.front().size()), m_words((m_centre.size() + 127) / 128 * 2) {
    for (const auto& vector : sample) {
        for (size_t at = 0; at < std::min(vector.size(), dimensions()); ++at)
            m_centre[at] += vector[at] / static_cast<float>(sample.size());
    }
    m_sampleSigns.resize(sample.size() * m_words);
    for (const auto& vector : sample) {
        if (vector.size() == dimensions())
            m_sampleSizes.push_back(encode(vector, &m_sampleSigns[m_sampleSizes.size() * m_words]));
    }
}

void VectorIndex::reserve(Slot size) {
    m_signs.reserve(size * m_words);
    m_sizes.reserve(size);
}

void VectorIndex::set(Slot slot, const Vector& vector) {
    if (vector.size() != dimensions() || has(slot))
        return;
    if (slot >= m_sizes.size()) {
        m_sizes.resize(slot + 1);
        m_signs.resize(m_sizes.size() * m_words);
    }
    m_sizes[slot] = encode(vector, &m_signs[slot * m_words]);
    ++m_count;
}

float VectorIndex::encode(const Vector& vector, quint64* signs) const {
    float distance = std::numeric_limits<float>::epsilon();
    for (size_t at = 0; at < vector.size(); ++at) {
        const float offset = vector[at] - m_centre[at];
        signs[at / 64] |= static_cast<quint64>(offset > 0) << (at % 64);
        distance += std::abs(offset);
    }
    return distance / static_cast<float>(vector.size());
}

VectorIndex::Probe VectorIndex::probe(const Vector& query) const {
    Vector direction(dimensions());
    for (size_t at = 0; at < std::min(query.size(), dimensions()); ++at)
        direction[at] = query[at] - (queryCentring * m_centre[at]);
    return {*this, direction};
}

VectorIndex::Probe VectorIndex::probeLike(std::span<const Scored> passages) const {
    Vector direction(dimensions());
    for (const auto [score, slot] : passages) {
        for (size_t at = 0; has(slot) && at < dimensions(); ++at)
            direction[at] +=
                ((signsOf(slot)[at / 64] >> (at % 64)) & 1) != 0 ? m_sizes[slot] : -m_sizes[slot];
    }
    return {*this, direction};
}

std::vector<Scored> VectorIndex::nearest(const Probe& probe, size_t count,
                                         const std::function<bool(Slot)>& admits) const {
    Best best{count};
    offerByAgreement(m_signs, probe.m_signs, best, [&](Slot slot) { return has(slot) && admits(slot); });
    return best.take();
}

VectorIndex::Probe::Probe(const VectorIndex& index, const Vector& direction)
    : m_index(index), m_signs(index.m_words), m_sums(index.m_words * 8 * 256) {
    auto padded = direction;
    padded.resize(index.m_words * 64);
    for (size_t at = 0; at < padded.size(); ++at)
        m_signs[at / 64] |= static_cast<quint64>(padded[at] > 0) << (at % 64);
    for (size_t byte = 0; byte < padded.size() / 8; ++byte) {
        const auto values = std::span{padded}.subspan(byte * 8, 8);
        auto* sums = &m_sums[byte * 256];
        sums[0] = -std::accumulate(values.begin(), values.end(), 0.0F);
        for (unsigned bits = 1; bits < 256; ++bits)
            sums[bits] = sums[bits & (bits - 1)] + (2 * values[std::countr_zero(bits)]);
    }

    double sum = 0;
    double squares = 0;
    const auto count = index.m_sampleSizes.size();
    for (size_t at = 0; at < count; ++at) {
        const double value = product(&index.m_sampleSigns[at * index.m_words], index.m_sampleSizes[at]);
        sum += value / static_cast<double>(count);
        squares += value * value / static_cast<double>(count);
    }
    m_mean = static_cast<float>(sum);
    if (squares > sum * sum)
        m_deviation = static_cast<float>(std::sqrt(squares - (sum * sum)));
}

float VectorIndex::Probe::product(const quint64* signs, float size) const {
    std::array<float, 8> lanes{};
    const auto* sums = m_sums.data();
    for (size_t word = 0; word < m_signs.size(); ++word) {
        for (size_t byte = 0; byte < 8; ++byte, sums += 256)
            lanes[byte] += sums[(signs[word] >> (8 * byte)) & 0xFF];
    }
    return size * std::accumulate(lanes.begin(), lanes.end(), 0.0F);
}

float VectorIndex::Probe::operator()(Slot slot) const {
    return m_index.has(slot) ? (product(m_index.signsOf(slot), m_index.m_sizes[slot]) - m_mean) / m_deviation
                             : 0;
}

} // namespace cere::memory
