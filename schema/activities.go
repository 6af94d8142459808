package schema

import "strings"

// Activity says when an event has an activity type, as in "The pull request is closed."
func Activity(event, name string) string {
	subject := strings.ReplaceAll(strings.TrimSuffix(event, "_target"), "_", " ")
	switch event {
	case "issues":
		subject = "issue"
	case "issue_comment":
		subject = "comment"
	case "watch":
		return "Someone stars the repository."
	}
	happening := "is " + strings.ReplaceAll(name, "_", " ")
	for _, activity := range activities {
		if activity.Name == name {
			happening = activity.Doc
		}
	}
	return "The " + subject + " " + happening + "."
}

// activities holds the types whose names do not speak for themselves.
var activities = []Value{
	{"synchronize", "gets new commits on its source branch"},
	{"ready_for_review", "stops being a draft"},
	{"converted_to_draft", "becomes a draft"},
	{"labeled", "gets a label"},
	{"unlabeled", "loses a label"},
	{"assigned", "gets an assignee"},
	{"unassigned", "loses an assignee"},
	{"milestoned", "is added to a milestone"},
	{"demilestoned", "is taken out of a milestone"},
	{"enqueued", "enters the merge queue"},
	{"dequeued", "leaves the merge queue"},
	{"review_requested", "gets a request for a review"},
	{"review_request_removed", "loses a request for a review"},
	{"auto_merge_enabled", "is set to merge by itself"},
	{"auto_merge_disabled", "is no longer set to merge by itself"},
	{"stacked", "joins a stack of pull requests"},
	{"typed", "gets a type"},
	{"untyped", "loses its type"},
	{"field_added", "gets a value for a field"},
	{"field_removed", "loses the value of a field"},
	{"category_changed", "moves to another category"},
	{"answered", "has a comment marked as its answer"},
	{"unanswered", "loses its marked answer"},
	{"published", "is published"},
	{"prereleased", "is published as a prerelease, unless it was a draft"},
	{"released", "is published as a stable version, or changed from a prerelease into one"},
	{"checks_requested", "is ready for its checks"},
	{"completed", "ends, with any result"},
	{"in_progress", "starts on a runner"},
	{"rerequested", "is asked to run again"},
	{"requested_action", "has one of its buttons pressed"},
}
