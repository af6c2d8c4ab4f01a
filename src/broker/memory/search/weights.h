#pragma once

/// What each sign of relevance adds to a passage's log-odds. docs/memory.md says how these were fitted.
namespace cere::memory::weights {

// BM25
inline constexpr float saturation = 0.9F;
inline constexpr float lengthBias = 0.4F;
inline constexpr float rarityPower = 0.8F;
inline constexpr float relatedWord = 0.6F; ///< One that begins the query's word, or that it begins.

// The share of a word's score that the turns around it get.
inline constexpr float answer = 1.0F;
inline constexpr float following = 0.6F;
inline constexpr float preceding = 0.35F;
inline constexpr float secondPreceding = 0.3F;

// What a passage is like, whatever the query.
inline constexpr float asks = -0.2F;
inline constexpr float firstPerson = 0.28F;
inline constexpr float newWords = 0.48F;
inline constexpr float names = 0.57F;

inline constexpr int daysAfterPeriod = 4;
inline constexpr float firstOfSpeakers = 0.8F;
inline constexpr float timeForWhen = 2.6F;
inline constexpr float timeInPeriod = 0.95F;
inline constexpr float witness = 2.0F; ///< It supports a fact that the graph leads to. Not fitted.

struct Mix {
    float relativeWords;
    float words;
    float episode;
    float speaker;
    float period;
};
inline constexpr Mix wordsAlone{
    .relativeWords = 2.3F, .words = 0.43F, .episode = 1.8F, .speaker = 2.75F, .period = 3.65F};
inline constexpr Mix withMeaning{
    .relativeWords = 1.3F, .words = 0.3F, .episode = 0.85F, .speaker = 2.2F, .period = 3.0F};

// For each standard deviation by which a vector is nearer the query than others are.
inline constexpr float meaning = 0.27F;
inline constexpr float meaningOfNext = 0.28F;
inline constexpr float meaningOfQuestion = 0.08F;
inline constexpr float meaningOfSecondPreceding = 0.14F;
inline constexpr float meaningOfEpisode = 0.55F;
inline constexpr float likeTheBest = 0.44F;

} // namespace cere::memory::weights
