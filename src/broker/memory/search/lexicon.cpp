#include "broker/memory/search/lexicon.h"

#include <QString>

#include <libstemmer.h>

#include <map>
#include <memory>
#include <ranges>
#include <unordered_map>
#include <unordered_set>

namespace cere::memory::lexicon {
namespace {

using WordSet = std::unordered_set<std::string_view>;

WordSet wordSet(std::string_view list) {
    WordSet words;
    for (const auto word : std::views::split(list, ' '))
        words.emplace(word.begin(), word.end());
    return words;
}

bool isEnglishFiller(std::string_view word) {
    static const auto words =
        wordSet("a about above after again against all also am an and any are as at be because been before "
                "being below "
                "between both but by can could d did didn do does doesn doing don down during each few for "
                "from further "
                "had has have having he her here hers herself him himself his how i if in into is isn it its "
                "itself just "
                "ll m many may me might more most much must my myself no nor not now of off on once only or "
                "other our "
                "ours ourselves out over own re s same shall she should so some such t than that the their "
                "theirs them "
                "themselves then there these they this those through to too under until up us ve very was "
                "wasn we were "
                "what when where which while who whom whose why will with would you your yours yourself");
    return words.contains(word);
}

/// English forms that no rule of endings reaches.
std::string_view regular(std::string_view word) {
    static const auto forms = [] {
        std::unordered_map<std::string_view, std::string_view> all;
        for (
            const auto pair : wordSet(
                "ate:eat eaten:eat became:become began:begin begun:begin bought:buy broke:break broken:break "
                "brought:bring built:build came:come caught:catch children:child chose:choose chosen:choose "
                "drew:draw drawn:draw drove:drive driven:drive fell:fall felt:feel flew:fly flown:fly "
                "forgot:forget forgotten:forget found:find froze:freeze frozen:freeze gave:give given:give "
                "gone:go went:go got:get gotten:get grew:grow grown:grow heard:hear held:hold hid:hide "
                "hidden:hide hung:hang kept:keep knew:know known:know led:lead lost:lose made:make "
                "meant:mean "
                "men:man met:meet paid:pay ran:run rode:ride said:say sang:sing saw:see seen:see sent:send "
                "shot:shoot shown:show sold:sell spent:spend spoke:speak spoken:speak stood:stand taken:take "
                "took:take taught:teach thought:think threw:throw thrown:throw told:tell "
                "understood:understand women:woman won:win wore:wear wrote:write written:write"))
            all.emplace(pair.substr(0, pair.find(':')), pair.substr(pair.find(':') + 1));
        return all;
    }();
    const auto found = forms.find(word);
    return found == forms.end() ? word : found->second;
}

const char* languageOf(std::string_view word) {
    if (static_cast<unsigned char>(word.front()) < 0x80)
        return "english";
    switch (QString::fromUtf8(QByteArrayView{word}).front().script()) {
    case QChar::Script_Cyrillic:
        return "russian";
    case QChar::Script_Greek:
        return "greek";
    case QChar::Script_Arabic:
        return "arabic";
    case QChar::Script_Devanagari:
        return "hindi";
    default:
        return "english";
    }
}

sb_stemmer* stemmerFor(std::string_view language) {
    using Stemmer = std::unique_ptr<sb_stemmer, decltype([](sb_stemmer* each) { sb_stemmer_delete(each); })>;
    thread_local std::map<std::string_view, Stemmer> stemmers;
    auto& stemmer = stemmers[language];
    if (!stemmer)
        stemmer.reset(sb_stemmer_new(std::string{language}.c_str(), "UTF_8"));
    return stemmer.get();
}

} // namespace

std::string stem(std::string_view word) {
    if (word.empty() || isEnglishFiller(word))
        return {};
    word = regular(word);
    // A code, a hash or a file's name has no ending to lose.
    auto* stemmer =
        word.find_first_of("0123456789.") == std::string_view::npos ? stemmerFor(languageOf(word)) : nullptr;
    if (stemmer == nullptr)
        return std::string{word};
    const auto* stemmed = sb_stemmer_stem(stemmer, reinterpret_cast<const sb_symbol*>(word.data()),
                                          static_cast<int>(word.size()));
    return {reinterpret_cast<const char*>(stemmed), static_cast<size_t>(sb_stemmer_length(stemmer))};
}

bool isForeignFiller(std::string_view word) {
    static const auto words =
        wordSet("auf aus bei das dem den der des die ein eine einen fur hat haben ich im ist mit nicht sind "
                "und uns von "
                "wann war warum welche welchen welcher wer wie wir wird wo zu "
                "au avec avons ce comment dans de du elle en est et il je l la le les nous ou par pas pour "
                "pourquoi qu "
                "quand que quel quelle qui sont sur un une "
                "al como con cual cuando del donde el es esta las lo los nos para por quien se son una y "
                "che cosa da della di dos e em na nao non o onde os per qual quale quando um uma "
                "а бы был была было в вы где для до за и из к как какая какой какую когда кто ли мы на не о "
                "он она от по "
                "почему с у что это я");
    return words.contains(word);
}

bool isVague(std::string_view stem) {
    static const auto stems = wordSet(
        "ahead anyth ask best continu decid discuss done everyth get give go good great happen hello help "
        "hey hi know let like look make need new ok okay one pleas realli remind right say see show someth "
        "sure take talk tell thank thing think time tri two use want way well work yeah yes");
    return stems.contains(stem);
}

bool isTimeWord(std::string_view word) {
    static const auto words = wordSet(
        "yesterday today tonight tomorrow ago last next recently since week weeks weekend month months "
        "year years monday tuesday wednesday thursday friday saturday sunday january february march "
        "april june july august september october november december");
    return words.contains(word);
}

bool isFirstPerson(std::string_view word) {
    static const auto words = wordSet("i me my mine we us our");
    return words.contains(word);
}

} // namespace cere::memory::lexicon
