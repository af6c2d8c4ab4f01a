#pragma once

#include <QtGlobal>

#include <algorithm>
#include <limits>
#include <vector>

namespace cere::memory {

/// A passage's place in its project's index.
using Slot = quint32;
inline constexpr Slot noSlot = std::numeric_limits<Slot>::max();

struct Scored {
    float score = 0;
    Slot slot = noSlot; ///< Breaks a tie in favour of the later passage.

    auto operator<=>(const Scored&) const = default;
};

/// Keeps the highest of many scores.
class Best {
public:
    explicit Best(size_t count) : m_count(count) { m_kept.reserve(2 * count); }

    bool wants(float score) const { return score >= m_floor; }
    void offer(Scored scored) {
        if (!wants(scored.score))
            return;
        m_kept.push_back(scored);
        if (m_kept.size() == 2 * m_count) {
            std::ranges::nth_element(m_kept, m_kept.begin() + std::ssize(m_kept) / 2, std::greater{});
            m_floor = m_kept[m_count].score;
            m_kept.resize(m_count);
        }
    }

    /// Highest first.
    std::vector<Scored> take() {
        std::ranges::sort(m_kept, std::greater{});
        m_kept.resize(std::min(m_kept.size(), m_count));
        return std::move(m_kept);
    }

private:
    size_t m_count;
    float m_floor = std::numeric_limits<float>::lowest();
    std::vector<Scored> m_kept;
};

} // namespace cere::memory
