package app

import (
	"encoding/json"
	"log/slog"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/riverqueue/river"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/ghtest"
	"github.com/tftriage/tftriage/internal/operator"
	"github.com/tftriage/tftriage/internal/store"
	"github.com/tftriage/tftriage/internal/store/storetest"
)

func TestDigestsAreScheduledOnceAWeek(t *testing.T) {
	storetest.EachLocation(t, func(t *testing.T, at store.Location) {
		github, db := ghtest.Start(t), storetest.Open(t, at)
		remote := github.AddRepo("acme/widgets")
		repo := store.Repository{ID: remote.ID, InstallationID: remote.InstallationID(), Owner: "acme", Name: "widgets"}
		if _, err := db.AddRepository(t.Context(), repo); err != nil {
			t.Fatal(err)
		}
		cfg := operator.Settings{AppID: ghtest.AppID, PrivateKey: string(github.PrivateKey), WebhookSecret: "set", GitHubAPIURL: github.URL}
		var replicas [2]*App
		restartWith := func(settings string) {
			remote.SetFile(config.SettingsPath, settings)
			for i := range replicas {
				var err error
				if replicas[i], err = New(cfg, db, slog.New(slog.DiscardHandler)); err != nil {
					t.Fatal(err)
				}
			}
		}
		tick := func(moments ...string) {
			for _, moment := range moments {
				now, err := time.Parse("2006-01-02 15:04", moment)
				if err != nil {
					t.Fatal(err)
				}
				var both sync.WaitGroup
				for _, replica := range replicas {
					both.Go(func() { replica.scheduleDigests(t.Context(), now) })
				}
				both.Wait()
			}
		}
		var want []string
		expect := func(step string, more ...string) {
			t.Helper()
			want = append(want, more...)
			listed, err := replicas[0].jobs.JobList(t.Context(), river.NewJobListParams().Kinds(digestArgs{}.Kind()))
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, job := range listed.Jobs {
				var args digestArgs
				if err := json.Unmarshal(job.EncodedArgs, &args); err != nil {
					t.Fatal(err)
				}
				got = append(got, args.Start.UTC().Format("01-02 15:04")+" to "+args.End.UTC().Format("01-02 15:04"))
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Fatalf("%s:\n%s", step, diff)
			}
		}
		const monday = "digest: {enabled: true, day: monday, hour: 9, timezone: Europe/Berlin}\n"

		restartWith("")
		tick("2026-03-09 08:00", "2026-03-16 09:00")
		restartWith(monday)
		tick("2026-03-18 12:00", "2026-03-18 12:05", "2026-03-23 07:59")
		expect("switching it on posts no past week")
		tick("2026-03-23 08:00", "2026-03-23 08:05")
		expect("at the hour", "03-16 08:00 to 03-23 08:00")
		restartWith(monday)
		tick("2026-03-23 08:10", "2026-03-30 06:59")
		expect("after a restart")
		tick("2026-03-30 07:00", "2026-03-30 08:00")
		expect("after the clocks went forward", "03-23 08:00 to 03-30 07:00")
		tick("2026-04-22 12:00", "2026-04-22 12:05")
		expect("after three weeks of downtime", "04-13 07:00 to 04-20 07:00")
		restartWith("digest: {enabled: true, day: thursday, hour: 0}\n")
		tick("2026-04-23 00:00")
		expect("a new day in the same week")
		tick("2026-04-30 00:00")
		expect("on the new day", "04-23 00:00 to 04-30 00:00")
		restartWith(monday + "mode: commands-only\n")
		tick("2026-05-11 12:00")
		restartWith(monday)
		tick("2026-05-11 12:05", "2026-05-11 12:10")
		expect("going live again")
	})
}
