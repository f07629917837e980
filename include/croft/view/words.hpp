// Putting what a world says into a player's words.
//
// Reasons, events and refusals are written for whoever builds on the engine: they give cells, and kinds as content
// spells them. Here the cells are left out, and each clause is matched against the patterns in `presentation.words`.
// So a game words its own, and a translation replaces them, with no change to any rule.
#pragma once

#include <croft/view/messages.hpp>

namespace croft {

/// "two_words" as "two words".
std::string in_words(std::string_view name);
/// The same, with a capital.
std::string as_title(std::string_view name);

std::string_view first_name(std::string_view name);

using Blanks = std::vector<std::pair<std::string, std::string>>;
/// With each "{name}" replaced by its value. What is put in stays text, and is never filled in itself.
std::string filled_in(std::string_view wording, const Blanks& blanks);

/// A sentence for each clause of a text that a player should read. `subject` is the name of whom it is about.
Keys sentences_for_players(const Presentation& presentation, std::string_view text, std::string_view subject = {});
/// The first of them, or nothing.
std::string sentence_for_players(const Presentation& presentation, std::string_view text,
                                 std::string_view subject = {});
/// The same, as a part of a sentence.
std::string phrase_for_players(const Presentation& presentation, std::string_view text, std::string_view subject = {});

std::string words_for(const Content& content, const SeenAlert& alert);
std::string words_for(const Presentation& presentation, const SeenChronicle::Line& line);
std::string words_for(const Presentation& presentation, const SeenChoice& choice);
/// What someone who has a job of this name is doing, such as "chopping". Its pattern is "doing NAME".
std::string words_for_job(const Presentation& presentation, std::string_view job);
std::string label_of_tool(const Presentation& presentation, std::string_view verb);
/// From 1, as the clock counts them.
Tick day_of(const Presentation& presentation, Tick tick);

} // namespace croft
