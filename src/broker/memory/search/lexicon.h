#pragma once

#include <string>
#include <string_view>

/// What recall knows about words. Each function takes one as `forEachWord()` gives it.
namespace cere::memory::lexicon {

/// The form under which a word is indexed, by the rules of the main language of its script. It is empty for
/// an English word that says nothing by itself.
std::string stem(std::string_view word);

/// Whether a word says nothing in one of several other languages. It may mean something in English.
bool isForeignFiller(std::string_view word);
/// Whether a word turns up in requests on any topic, so that matching it proves nothing.
bool isVague(std::string_view stem);
bool isTimeWord(std::string_view word);
bool isFirstPerson(std::string_view word);

} // namespace cere::memory::lexicon
