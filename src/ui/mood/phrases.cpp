#include "ui/mood/phrases.h"

#include <QHash>

#include <array>

namespace cere::ui::tone {
namespace {

struct PhraseGroup {
    Mood mood;
    double weight;
    const char* phrases;
};

constexpr double strong = 2;
constexpr double plain = 1.2;
constexpr double faint = 0.6;

constexpr auto phraseGroups = std::to_array<PhraseGroup>({
    {Mood::Curious, strong,
     "i'm curious,i am curious,i wonder,tell me more,how intriguing,i'd love to know,i'd love to hear,i'm "
     "intrigued"},
    {Mood::Curious, plain,
     "curious,intriguing,fascinating,interesting,what if,what made you,how come,what do you think"},
    {Mood::Curious, faint, "could you tell me,what kind of,which one,do you mean,wondering"},
    {Mood::Thinking, strong, "let me think,let me consider,i need to think,thinking it over,let me mull"},
    {Mood::Thinking, plain,
     "hmm,hmmm,hm,let me see,let's see,it depends,on the one hand,on the other hand,on second thought,let's "
     "think,i'm not sure,hard to say"},
    {Mood::Thinking, faint, "perhaps,maybe,possibly,trade off,tradeoff,weighing,i suppose,might be"},
    {Mood::Happy, strong,
     "congratulations,congrats,hooray,yay,woohoo,well done,great news,so happy,so "
     "glad,delighted,thrilled,nailed it,can't wait,couldn't be happier,proud of you,🎉,🥳"},
    {Mood::Happy, plain,
     "wonderful,fantastic,awesome,excellent,brilliant,lovely,glad,happy,excited,good news,great job,nice "
     "work,love it,love that,my pleasure,you're welcome,😊,😄,😀,🙂"},
    {Mood::Happy, faint, "great,nice,perfect,fun,enjoy,thanks,thank you,cheers"},
    {Mood::Cheeky, strong,
     "just kidding,only joking,told you so,hehe,gotcha,nice try,don't tempt me,you wish,😏,😉,😜,😈"},
    {Mood::Cheeky, plain,
     "haha,heh,ha,lol,cheeky,sneaky,mischief,mischievous,rascal,bold of you,darling,flattery,guilty as "
     "charged,if you insist"},
    {Mood::Cheeky, faint, "obviously,naturally,oh please,teasing"},
    {Mood::Skeptical, strong,
     "i doubt,not convinced,not so sure,don't buy,i'm skeptical,i'm sceptical,doesn't add up,too good to be "
     "true,🤨"},
    {Mood::Skeptical, plain,
     "doubtful,dubious,suspicious,questionable,skeptical,sceptical,are you sure,far fetched,fishy,grain of "
     "salt,don't think so,i disagree"},
    {Mood::Skeptical, faint, "unlikely,supposedly,allegedly,hardly,really though"},
    {Mood::Tender, strong,
     "here for you,not alone,be gentle with yourself,be kind to yourself,sorry for your loss,sorry "
     "you're,sorry to hear,that sounds hard,that sounds really hard,i care about,hug,hugs,❤,💙,💜,🤗"},
    {Mood::Tender, plain,
     "take your time,take care,it's okay,it's ok,no rush,you deserve,don't worry,i'm here,you matter,means a "
     "lot,sweet of you,go easy on yourself"},
    {Mood::Tender, faint, "gentle,gently,comfort,dear,i understand,softly"},
    {Mood::Concerned, strong,
     "i'm worried,i'm concerned,i am worried,bad news,oh no,uh oh,please be careful,went wrong,😟,😢,⚠"},
    {Mood::Concerned, plain,
     "unfortunately,i'm afraid,worried,worrying,concerning,dangerous,be careful,data loss,i'm sorry,i "
     "apologize,i apologise,my mistake,sadly,alarming"},
    {Mood::Concerned, faint, "risky,risk,failed,broken,sorry,warning,unsafe,trouble"},
    {Mood::Surprised, strong,
     "wow,whoa,woah,no way,didn't expect,did not expect,wasn't expecting,can't believe,what a "
     "surprise,😮,😲,🤯"},
    {Mood::Surprised, plain, "surprised,surprising,astonishing,unbelievable,incredible,oh my,who knew,huh"},
    {Mood::Surprised, faint, "unexpected,unexpectedly,surprisingly,turns out"},
    {Mood::Focused, strong, "let's focus,step by step,here's the plan,let's get to work,down to business"},
    {Mood::Focused, plain,
     "i'm on it,let me check,let me look,let me investigate,i'll investigate,i'll check,dig into,narrow "
     "down,track down,let's debug,one thing at a time"},
    {Mood::Focused, faint, "next step,carefully,precisely,root cause,verify,first step"},
    {Mood::Sleepy, strong, "good night,goodnight,sweet dreams,sleep well,yawn,yawns,time for bed,zzz,😴,🥱"},
    {Mood::Sleepy, plain, "sleepy,drowsy,bedtime,get some sleep,get some rest,call it a night,nap"},
    {Mood::Sleepy, faint, "tired,cozy,cosy,it's late"},
});

QHash<QString, QList<Phrase>> indexPhrases() {
    QHash<QString, QList<Phrase>> byFirstWord;
    for (const auto& [mood, weight, phrases] : phraseGroups) {
        for (const auto& phrase : QString::fromUtf8(phrases).split(u',')) {
            const auto words = phrase.split(u' ');
            byFirstWord[words.first()].append({.words = words, .mood = mood, .weight = weight});
        }
    }
    for (auto& phrases : byFirstWord)
        std::ranges::sort(phrases, std::greater{}, [](const Phrase& phrase) { return phrase.words.size(); });
    return byFirstWord;
}

} // namespace

QList<Phrase> phrasesStarting(const QString& word) {
    static const auto index = indexPhrases();
    return index.value(word);
}

} // namespace cere::ui::tone
